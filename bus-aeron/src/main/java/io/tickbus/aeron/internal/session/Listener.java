package io.tickbus.aeron.internal.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.aeron.Image;
import io.aeron.Subscription;
import io.tickbus.aeron.internal.session.Peer.State;
import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.CodecException;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes each stream that arrives at the address as a peer of its own, since the old and the new stream of a restarted
 * connector overlap.
 *
 * <p>When a name is taken, the newcomer is either a second user of it or the holder after a restart. It waits until the
 * holder shows which: by being heard from a second later, or by staying silent for two.
 */
final class Listener extends Side {
    static final int MAX_PEERS = 128;

    private static final long PROOF_OF_LIFE = SECONDS.toNanos(1);
    private static final long PROOF_OF_DEATH = SECONDS.toNanos(2);

    private final Subscription subscription;
    private final LongHashSet known = new LongHashSet();

    Listener(Home home, Transport transport) {
        super(home, transport);
        subscription = transport.listen();
    }

    @Override
    void meet(long now) {
        for (int index = 0; index < subscription.imageCount(); index++) {
            Image image = subscription.imageAtIndex(index);
            if (known.add(image.correlationId())) {
                Peer peer = new Peer(this, null, now);
                peer.inlet.readFrom(new Incoming(image));
                peers.add(peer);
            }
        }
        for (int index = peers.size() - 1; index >= 0; index--) {
            Peer peer = peers.get(index);
            if (peer.state() == State.INTRODUCED) {
                judge(peer);
            } else if (peer.state() == State.GONE && peer.inlet.hasEnded()) {
                known.remove(peer.inlet.incoming().image().correlationId());
                peers.remove(index);
            }
        }
    }

    @Override
    @Nullable
    String refusalOf(Hello connector) {
        String refusal = super.refusalOf(connector);
        int unmade = (int) peers.stream()
                .filter(peer -> peer.hasLink() && peer.state() != State.LEAVING)
                .filter(peer -> !peer.link().outgoing().isOpen())
                .count();
        return refusal != null || transport.space().holdsStreamsAndARefusal(unmade + 1, address)
                ? refusal
                : lackOfRoomFor(connector);
    }

    @Override
    Link linkTo(Peer peer, Hello.WayBack wayBack, boolean toRefuse, long now) throws CodecException {
        if (wayBack.stream() >= 0) {
            throw new CodecException("stream " + wayBack.stream() + " cannot lead back to a connector");
        }
        Image from = peer.inlet.incoming().image();
        String channel =
                toRefuse ? address.channelToRefuse(from, wayBack.port()) : address.channelBackTo(from, wayBack.port());
        return new Link(home, new Outgoing(transport, channel, wayBack.stream()), Hello.WayBack.NONE, now);
    }

    private void judge(Peer newcomer) {
        String name = newcomer.hello().name();
        Peer holder = holderOf(name);
        if (holder != null
                && (holder.hello().instance() == newcomer.hello().instance() || holder.silentFor() > PROOF_OF_DEATH)) {
            holder.drop(Text.quote(name) + " has connected anew");
            holder = null;
        }
        String kick = home.roster.kickOf(newcomer.hello()); // after the drop, which no kick can follow
        if (kick != null) {
            newcomer.dismiss(kick);
        } else if (name.equals(home.settings.name()) || (holder != null && isAlive(holder, newcomer))) {
            newcomer.refuse("the name " + Text.quote(name) + " is in use; give each bridge a name of its own");
        } else if (holder == null && peers.stream().filter(Peer::holdsName).count() >= MAX_PEERS) {
            newcomer.refuse(home.quotedName() + " has " + MAX_PEERS
                    + " peers, which is the limit; try later, or add a listener");
        } else if (holder == null) {
            newcomer.admit();
        }
    }

    private static boolean isAlive(Peer holder, Peer newcomer) {
        return !holder.inlet.isBlocked() && newcomer.waitedFor() - holder.silentFor() > PROOF_OF_LIFE;
    }

    private @Nullable Peer holderOf(String name) {
        for (Peer peer : peers) {
            if (peer.holdsName() && peer.hello().name().equals(name)) {
                return peer;
            }
        }
        return null;
    }
}
