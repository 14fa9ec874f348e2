package io.tickbus.aeron.internal.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.aeron.Aeron;
import io.aeron.CommonContext;
import io.aeron.Subscription;
import io.aeron.driver.Configuration;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.exceptions.RegistrationException;
import io.tickbus.internal.util.Text;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Objects;
import org.agrona.CloseHelper;
import org.agrona.concurrent.NoOpLock;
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
    private static final String DRIVER = "driver";
    private static final long LEAST_PATIENCE = SECONDS.toNanos(10);
    /** A driver shows that it lives once a second, unless it is set otherwise. */
    private static final long DRIVER_PULSE_MILLIS = 3000;
    /** Room for every peer, and for as many that have left or are yet to say who they are. */
    private static final int MAX_STREAMS = 256;

    private final Site site;
    private @Nullable Claim claim;
    private @Nullable MediaDriver driver;
    private @Nullable Aeron client;
    private @Nullable Path listenersClaim;

    /**
     * What a transport is opened for.
     *
     * @param sharedDriver the directory of the user's driver, if there is one
     */
    public record Site(
            Address address, boolean listens, @Nullable Path sharedDriver, long peerTimeoutNanos) {
        /** Aeron's own timeouts come later than the bridge's, so that they never cut one short. */
        private long patience() {
            return Math.max(LEAST_PATIENCE, peerTimeoutNanos) + SECONDS.toNanos(2);
        }

        private String label() {
            if (sharedDriver != null) {
                return "shared-" + Claim.hash(sharedDriver + " " + address);
            }
            return address instanceof Address.Ipc ipc ? "ipc-" + ipc.name() : UNNAMED;
        }
    }

    private Transport(Site site) {
        this.site = site;
    }

    /** Returns null if the driver belongs to another process, and is not running. */
    public static @Nullable Transport open(Site site) {
        Transport transport = new Transport(site);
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
            Claim.sweepAndFind(label);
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
            Path directory = claim.directory().resolve(DRIVER);
            driver = MediaDriver.launch(settings(directory));
            return directory;
        }
        for (Path found : Claim.sweepAndFind(label)) {
            if (isRunning(found.resolve(DRIVER))) {
                listenersClaim = found;
                return found.resolve(DRIVER);
            }
        }
        return null;
    }

    /** Asked first because connecting waits for a driver that is not. */
    private static boolean isRunning(Path driver) {
        try {
            return CommonContext.isDriverActive(driver.toFile(), DRIVER_PULSE_MILLIS, line -> {});
        } catch (Exception startingOrClosing) { // Aeron throws IOException undeclared
            return false;
        }
    }

    private MediaDriver.Context settings(Path directory) {
        return new MediaDriver.Context()
                .aeronDirectoryName(directory.toString())
                .threadingMode(ThreadingMode.INVOKER)
                .asyncTaskExecutorThreads(0)
                .errorHandler(Transport::log)
                .receiveChannelEndpointSupplier(GuardedEndpoint::new)
                .streamSessionLimit(MAX_STREAMS)
                .counterValuesBufferLength(Configuration.COUNTERS_VALUES_BUFFER_LENGTH_MIN)
                .lowStorageWarningThreshold(0)
                .timerIntervalNs(MILLISECONDS.toNanos(100))
                .statusMessageTimeoutNs(MILLISECONDS.toNanos(100))
                .clientLivenessTimeoutNs(site.patience())
                .imageLivenessTimeoutNs(site.patience())
                .publicationUnblockTimeoutNs(2 * site.patience());
    }

    private void connect(Path directory) {
        client = Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(directory.toString())
                .driverTimeoutMs(NANOSECONDS.toMillis(site.patience()))
                .useConductorAgentInvoker(true)
                .driverAgentInvoker(driver == null ? null : driver.sharedAgentInvoker())
                .clientLock(NoOpLock.INSTANCE)
                .errorHandler(Transport::log));
    }

    /** Any stray packet can cause one of these, and those that matter end in a peer's leaving. */
    private static void log(Throwable failure) {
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

    /** Runs the driver and the client once, and returns more than 0 if there was something to do. */
    public int work() {
        return (driver == null ? 0 : driver.sharedAgentInvoker().invoke())
                + client().conductorAgentInvoker().invoke();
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
        CloseHelper.closeAll(Transport::log, client, driver, claim);
    }
}
