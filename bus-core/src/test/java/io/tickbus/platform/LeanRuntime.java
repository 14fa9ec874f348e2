package io.tickbus.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads its own copy of the bus and of the bus's libraries, which then fail to link against what is lacking. */
final class LeanRuntime extends ClassLoader {
    private final Set<Lack> lacks;

    LeanRuntime(Set<Lack> lacks) {
        super(LeanRuntime.class.getClassLoader());
        this.lacks = lacks;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if ((lacks.contains(Lack.SYSTEM_LOGGER) && name.startsWith("java.lang.System$Logger"))
                || (lacks.contains(Lack.FLIGHT_RECORDER) && name.startsWith("jdk.jfr."))) {
            throw new ClassNotFoundException(name);
        }
        if (Stream.of("io.tickbus.", "com.lmax.", "org.agrona.").noneMatch(name::startsWith)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = file.readAllBytes();
            if (lacks.contains(Lack.HIDDEN_CLASSES)) {
                code = without("defineHiddenClass", code);
            }
            if (lacks.contains(Lack.SEALED_TYPES)) {
                code = without("getPermittedSubclasses", code);
            }
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A loader cannot hide a method, but a call of one that does not exist fails in the same way. */
    private static byte[] without(String method, byte[] code) {
        return new String(code, ISO_8859_1)
                .replace(method, "x".repeat(method.length()))
                .getBytes(ISO_8859_1);
    }

    @Override
    public @Nullable URL getResource(String name) {
        return lacks.contains(Lack.CLASS_FILES) && name.endsWith(".class") ? null : super.getResource(name);
    }
}
