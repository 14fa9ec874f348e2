package io.tickbus.aeron.internal.transport;

import static io.aeron.driver.status.SystemCounterDescriptor.NAK_MESSAGES_SENT;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.exceptions.DriverTimeoutException;
import io.aeron.exceptions.RegistrationException;
import io.tickbus.internal.util.Text;
import java.io.File;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.agrona.CloseHelper;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.NoOpLock;
import org.agrona.concurrent.SystemEpochClock;
import org.jspecify.annotations.Nullable;

/**
 * One life of a bridge's Aeron client, and of its media driver if that is embedded. Neither has a thread: they run in
 * {@link #work}. Aeron gives up on a client that stands still for too long, as under a debugger; the bridge then closes
 * this and opens another.
 *
 * <p>Over UDP each side embeds a driver. Shared memory needs one driver for both, so the listener embeds it and a
 * connector finds it by its {@link Claim}. On a user's driver the bridge still has a client of its own, which it can
 * replace, and whose errors do not reach a handler that exits the JVM.
 */
public final class Transport implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("io.tickbus.aeron");
    private static final String UNNAMED = "udp";
    private static final String SHARED = "shared-";
    private static final long LEAST_PATIENCE = SECONDS.toNanos(10);
    /** A driver shows that it lives once a second, unless it is set otherwise. */
    private static final long DRIVER_PULSE_MILLIS = 3000;
    /**
     * How long a client trusts an embedded driver. Aeron measures that by the wall clock, which may step, and a bridge
     * can tell by its {@link Claim} and its silence that a listener is gone.
     */
    private static final long NEVER_MILLIS = DAYS.toMillis(3650);

    private final Site site;
    private final EpochClock wall;
    private final Space space;
    /** What must exist, besides the claim, for another peer to join. */
    private List<File> folders = List.of();

    private @Nullable Claim claim;
    private @Nullable Sockets sockets;
    private @Nullable MediaDriver driver;
    private @Nullable Aeron client;
    private @Nullable Path listenersClaim;
    private long packetsMissed;

    /**
     * What a transport is opened for.
     *
     * @param sharedDriver the directory of the user's driver, if there is one
     */
    public record Site(
            Address address, boolean listens, @Nullable Path sharedDriver, long peerTimeoutNanos) {
        /** Tells whether all that peers send comes by the {@link Transport#sockets}. */
        public boolean hasOwnSockets() {
            return sharedDriver == null && address instanceof Address.Udp;
        }

        /** Aeron's own timeouts come later than the bridge's, so that they never cut one short. */
        private long patience() {
            return Math.max(LEAST_PATIENCE, peerTimeoutNanos) + SECONDS.toNanos(2);
        }

        /** Returns the streams that this machine must hold for one connection to be accepted. */
        private int streamsForAPeer() {
            return listens ? 2 : 2 * address.streamsHereForAnAnswer();
        }

        private String label() {
            if (sharedDriver != null) {
                return SHARED + Claim.hash(sharedDriver + " " + address);
            }
            return address instanceof Address.Ipc ipc ? "ipc-" + ipc.name() : UNNAMED;
        }
    }

    private Transport(Site site, EpochClock wall) {
        this.site = site;
        this.wall = wall;
        space = new Space(Objects.requireNonNullElse(site.sharedDriver(), Claim.ROOT));
    }

    /**
     * Returns null if the driver belongs to another process, and is not running.
     *
     * @throws NoRoomException if a driver of its own does not fit
     */
    public static @Nullable Transport open(Site site) {
        return open(site, SystemEpochClock.INSTANCE);
    }

    static @Nullable Transport open(Site site, EpochClock wall) {
        Transport transport = new Transport(site, wall);
        try {
            Path directory = transport.findOrLaunchDriver();
            if (directory != null) {
                transport.connect(directory);
                return transport;
            }
        } catch (RuntimeException | Error failure) {
            transport.close();
            throw failure;
        }
        transport.close();
        return null;
    }

    private @Nullable Path findOrLaunchDriver() {
        String label = site.label();
        if (label.equals(UNNAMED)) {
            claim = Claim.take(label);
        } else if (site.listens()) {
            claim = Claim.take(label);
            if (Claim.sweepAndFind(label).size() > 1) {
                throw inUse(null);
            }
        }
        if (site.sharedDriver() != null) {
            return isRunning(site.sharedDriver()) ? site.sharedDriver() : null;
        }
        if (claim != null) {
            return launchIn(claim.directory());
        }
        for (Path found : Claim.sweepAndFind(label)) {
            if (isRunning(EmbeddedDriver.directoryIn(found))) {
                listenersClaim = found;
                return EmbeddedDriver.directoryIn(found);
            }
        }
        return null;
    }

    /** Of two bridges that start at once, one at least sees the other's claim, so they never count on the same space. */
    private Path launchIn(Path directory) {
        int launching = (int) Claim.sweep().stream()
                .filter(found -> !Claim.hasLabel(found, SHARED) && !EmbeddedDriver.hasLaunchedIn(found))
                .count();
        space.requireDrivers(launching, site.streamsForAPeer());
        sockets = new Sockets();
        driver = EmbeddedDriver.launch(directory, space, sockets, site.patience(), wall);
        folders = EmbeddedDriver.streamFoldersIn(directory);
        return EmbeddedDriver.directoryIn(directory);
    }

    /** Asked first because connecting waits for a driver that is not. */
    private static boolean isRunning(Path driver) {
        try {
            return CommonContext.isDriverActive(driver.toFile(), DRIVER_PULSE_MILLIS, line -> {});
        } catch (Exception startingOrClosing) { // Aeron throws IOException undeclared
            return false;
        }
    }

    private void connect(Path directory) {
        long start = System.nanoTime();
        client = Aeron.connect(StreamFiles.foundIn(directory)
                .driverTimeoutMs(site.sharedDriver() == null ? NEVER_MILLIS : NANOSECONDS.toMillis(site.patience()))
                .epochClock(() -> timeOrGiveUp(start))
                .resourceLingerDurationNs(0) // no other thread reads a closed stream, and others may need its memory
                .useConductorAgentInvoker(true)
                .driverAgentInvoker(driver == null ? null : driver.sharedAgentInvoker())
                .clientLock(NoOpLock.INSTANCE)
                .errorHandler(Transport::log));
    }

    /** Aeron waits out the driver's timeout for one that closes while it connects, and only its clock can end that. */
    private long timeOrGiveUp(long connectingSince) {
        if (client == null && System.nanoTime() - connectingSince > LEAST_PATIENCE) {
            throw new DriverTimeoutException("the media driver of " + site.address() + " does not answer");
        }
        return wall.time();
    }

    /** Any stray packet can cause one of these, and those that matter end in a peer's leaving. */
    static void log(Throwable failure) {
        LOG.log(Level.DEBUG, () -> "Aeron reports " + Text.of(failure));
    }

    /** Takes the address, or throws {@link IllegalStateException} with the fix. */
    public Subscription listen() {
        try {
            return client().addSubscription(
                            site.address().listenerChannel(), site.address().listenerStream());
        } catch (RegistrationException refused) {
            if (String.valueOf(refused.getMessage()).contains("in use")) {
                throw inUse(refused);
            }
            throw new IllegalStateException(
                    "cannot listen on " + site.address() + "; pass an address of this machine, with a port that is"
                            + " not in use and that this user may open (" + Text.of(refused.getMessage()) + ")",
                    refused);
        }
    }

    private IllegalStateException inUse(@Nullable Throwable cause) {
        return new IllegalStateException(
                "address " + site.address() + " is in use; close what listens there, or pick another "
                        + (site.address() instanceof Address.Ipc ? "name" : "port"),
                cause);
    }

    public Aeron client() {
        return Objects.requireNonNull(client);
    }

    /** Only an embedded driver has them. */
    public Sockets sockets() {
        return Objects.requireNonNull(sockets);
    }

    public Space space() {
        return space;
    }

    /** Tells whether its own driver takes up memory that is too full for a connection anyway. */
    public boolean isInTheWay() {
        return driver != null && !space.holdsStreams(site.streamsForAPeer());
    }

    /** Returns this bridge's folder, if somebody has deleted it or a part of it. This allocates nothing. */
    public @Nullable Path deletedFolder() {
        if (claim == null) {
            return null;
        }
        boolean whole = claim.exists();
        for (int index = 0; index < folders.size(); index++) {
            whole &= folders.get(index).exists();
        }
        return whole ? null : claim.directory();
    }

    /**
     * Makes a {@link #deletedFolder} again, and tells whether that lets peers join. It does not where they look in it for
     * the driver, whose files cannot be given back their names.
     */
    public boolean restoreFolder() {
        if (driver != null && site.address() instanceof Address.Ipc) {
            return false;
        }
        Objects.requireNonNull(claim).restore(folders);
        return true;
    }

    /** Runs the driver and the client once, and returns more than 0 if there was something to do. */
    public int work() {
        int work = 0;
        if (driver != null) {
            work = driver.sharedAgentInvoker().invoke();
            sockets().releaseClosed();
        }
        return work + client().conductorAgentInvoker().invoke();
    }

    /** Tells whether the embedded driver has asked for a lost packet since the last call. It must not have failed. */
    public boolean hasMissedPackets() {
        long before = packetsMissed;
        packetsMissed = Objects.requireNonNull(driver)
                .context()
                .systemCounters()
                .get(NAK_MESSAGES_SENT)
                .get();
        return packetsMissed != before;
    }

    public boolean hasFailed() {
        return client().isClosed()
                || (driver != null && !driver.sharedAgentInvoker().isRunning());
    }

    /** Tells whether the listener whose driver this uses has closed or died. It looks at files, so ask seldom. */
    public boolean hasLostListener() {
        return listenersClaim != null && !Claim.sweepAndFind(site.label()).contains(listenersClaim);
    }

    @Override
    public void close() {
        CloseHelper.closeAll(Transport::log, sockets, client, driver, claim);
        if (listenersClaim != null) {
            Claim.deleteIfClosed(listenersClaim);
        }
    }
}
