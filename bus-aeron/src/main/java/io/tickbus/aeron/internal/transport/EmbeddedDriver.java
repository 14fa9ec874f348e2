package io.tickbus.aeron.internal.transport;

import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.aeron.driver.Configuration;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import io.aeron.driver.media.SendChannelEndpoint;
import io.aeron.driver.reports.LossReportUtil;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.agrona.concurrent.EpochClock;

/** Launches the media driver that a bridge runs on its own thread, with its files in the bridge's {@link Claim}. */
final class EmbeddedDriver {
    /** Room for every peer, and for as many that have left or are yet to say who they are. */
    private static final int MAX_STREAMS = 256;

    private EmbeddedDriver() {}

    static Path directoryIn(Path claim) {
        return claim.resolve("driver");
    }

    /** Returns the folders in which a driver makes the files of its streams. */
    static List<File> streamFoldersIn(Path claim) {
        File driver = directoryIn(claim).toFile();
        return List.of(new File(driver, "publications"), new File(driver, "images"));
    }

    /** Tells whether the driver of a claim has made its own files, of which this one is the last. */
    static boolean hasLaunchedIn(Path claim) {
        return lossReportIn(claim).exists();
    }

    private static File lossReportIn(Path claim) {
        return LossReportUtil.file(directoryIn(claim).toString());
    }

    static MediaDriver launch(Path claim, Space space, Sockets sockets, long patienceNanos, EpochClock wall) {
        MediaDriver.Context settings = new MediaDriver.Context()
                .aeronDirectoryName(directoryIn(claim).toString())
                .threadingMode(ThreadingMode.INVOKER)
                .errorHandler(Transport::log)
                .epochClock(new LaggingClock(wall))
                .receiveChannelEndpointSupplier((channel, dispatcher, status, context) ->
                        sockets.watch(new GuardedEndpoint(channel, dispatcher, status, context, space)))
                .sendChannelEndpointSupplier(
                        (channel, status, context) -> sockets.watch(new SendChannelEndpoint(channel, status, context)))
                .streamSessionLimit(MAX_STREAMS)
                .counterValuesBufferLength(Configuration.COUNTERS_VALUES_BUFFER_LENGTH_MIN)
                .termBufferSparseFile(false) // also for a connector of an older release, which does not ask for it
                .lowStorageWarningThreshold(0)
                .timerIntervalNs(MILLISECONDS.toNanos(100))
                .statusMessageTimeoutNs(MILLISECONDS.toNanos(100))
                .clientLivenessTimeoutNs(patienceNanos)
                .imageLivenessTimeoutNs(patienceNanos)
                .publicationUnblockTimeoutNs(2 * patienceNanos);
        // The driver must start no thread. Aeron 1.51 renamed the setting for that, and since 1.52 it needs none.
        setIfPresent(settings, "asyncTaskExecutorThreads", int.class, 0);
        setIfPresent(settings, "asyncExecutorEnabled", boolean.class, false);
        MediaDriver driver = MediaDriver.launch(settings);
        try {
            // The one file that Aeron leaves unfilled.
            Files.write(lossReportIn(claim).toPath(), new byte[settings.lossReportBufferLength()], WRITE);
        } catch (IOException failure) {
            driver.close();
            throw new UncheckedIOException(space.shortageInWords(), failure);
        }
        return driver;
    }

    private static void setIfPresent(MediaDriver.Context settings, String name, Class<?> type, Object value) {
        try {
            Method setter = MediaDriver.Context.class.getMethod(name, type);
            setter.invoke(settings, value);
        } catch (NoSuchMethodException anotherVersion) {
            // It has the other setting, or needs neither.
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("Aeron's driver refuses the setting " + name, failure);
        }
    }
}
