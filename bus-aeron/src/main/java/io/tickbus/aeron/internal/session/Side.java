package io.tickbus.aeron.internal.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.CodecException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A listener or a connector, for the life of one transport: it finds the peers, and decides who may join. */
abstract sealed class Side permits Listener, Connector {
    private static final long FOLDER_CHECKS = MILLISECONDS.toNanos(500);

    final Home home;
    final Transport transport;
    final Address address;
    final List<Peer> peers = new ArrayList<>();

    private long checkedAt = System.nanoTime();
    private boolean folderWasMissing;
    /** Whether nobody can join any more. */
    private boolean hidden;

    Side(Home home, Transport transport) {
        this.home = home;
        this.transport = transport;
        address = home.settings.site().address();
    }

    /** Adds the peers that have come, removes those that have gone, and admits those that wait. */
    abstract void meet(long now);

    /** Returns the link to a peer that has said where it reads. */
    abstract Link linkTo(Peer peer, Hello.WayBack wayBack, boolean toRefuse, long now) throws CodecException;

    /** Returns why a peer that has just greeted is refused, or null if it is not. */
    @Nullable
    String refusalOf(Hello peer) {
        return home.door.refusalOf(peer);
    }

    String lackOfRoomFor(Hello peer) {
        return home.quotedName() + " has no room for " + Text.quote(peer.name()) + ": "
                + transport.space().shortageInWords();
    }

    /** Reports a folder that was deleted, and makes it again. It looks twice, so as not to get in the deleter's way. */
    void watchFolder(long now) {
        if (now - checkedAt < FOLDER_CHECKS || hidden) {
            return;
        }
        checkedAt = now;
        Path folder = transport.deletedFolder();
        if (folder != null && folderWasMissing) {
            hidden = !transport.restoreFolder();
            home.report(new IllegalStateException("the bridge's folder " + folder + " has been deleted, "
                    + (hidden ? "so nobody can join until those that have are gone" : "and it has made it again")
                    + "; keep cleaners, such as systemd's RemoveIPC, away from it"));
            folder = null;
        }
        folderWasMissing = folder != null;
    }

    /** Tells whether the transport is of no more use, so that another must be opened. */
    boolean isLost(long now) {
        return transport.hasFailed() || (hidden && allHaveGone());
    }

    boolean hasFramesWaiting() {
        for (int index = 0; index < peers.size(); index++) {
            if (peers.get(index).hasFramesWaiting()) {
                return true;
            }
        }
        return false;
    }

    /** Returns the least time between two beats that any peer needs. */
    long fastestBeat() {
        long nanos = Long.MAX_VALUE;
        for (int index = 0; index < peers.size(); index++) {
            Peer peer = peers.get(index);
            nanos = peer.hasLink() ? Math.min(nanos, peer.link().beatNanos()) : nanos;
        }
        return nanos;
    }

    boolean allHaveGone() {
        for (int index = 0; index < peers.size(); index++) {
            if (peers.get(index).state() != Peer.State.GONE) {
                return false;
            }
        }
        return true;
    }
}
