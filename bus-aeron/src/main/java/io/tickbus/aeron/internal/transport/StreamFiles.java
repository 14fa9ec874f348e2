package io.tickbus.aeron.internal.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.aeron.Aeron;
import io.aeron.LogBuffers;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Lets a client find the files of its streams in a folder whose path has letters outside ASCII, as the temporary folder of
 * many a user of Windows has.
 *
 * <p>A driver tells its client each file's path in ASCII, with a question mark for any other letter. Only the last two
 * names of that path are news, so the client looks for them in the driver's folder. Aeron's setting for this is not
 * public, and is left alone unless the path needs it.
 */
public final class StreamFiles {
    private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");

    private StreamFiles() {}

    /** Returns the settings of a client of this driver. */
    public static Aeron.Context foundIn(Path driver) {
        Aeron.Context settings = new Aeron.Context().aeronDirectoryName(driver.toString());
        if (US_ASCII.newEncoder().canEncode(driver.toString())) {
            return settings;
        }
        InvocationHandler finder = (proxy, method, arguments) -> method.getDeclaringClass() == Object.class
                ? method.invoke(driver, arguments)
                : map(driver, (String) arguments[0]);
        try {
            Class<?> factory = Class.forName("io.aeron.LogBuffersFactory");
            Method setter = Aeron.Context.class.getDeclaredMethod("logBuffersFactory", factory);
            setter.setAccessible(true);
            setter.invoke(settings, Proxy.newProxyInstance(factory.getClassLoader(), new Class<?>[] {factory}, finder));
            return settings;
        } catch (ReflectiveOperationException | RuntimeException refused) {
            throw new IllegalStateException(
                    "this Aeron cannot use " + driver
                            + ", whose path has letters outside ASCII; set java.io.tmpdir to a"
                            + " folder that has none, or use Aeron 1.49",
                    refused);
        }
    }

    private static LogBuffers map(Path driver, String told) {
        String[] names = SEPARATOR.split(told, -1);
        return new LogBuffers(driver.resolve(names[names.length - 2])
                .resolve(names[names.length - 1])
                .toString());
    }
}
