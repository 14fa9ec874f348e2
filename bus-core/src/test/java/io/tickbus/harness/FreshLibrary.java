package io.tickbus.harness;

import java.io.IOException;
import java.io.InputStream;

/** Loads a copy of the library and of the tests, with static state of its own, and may alter the library on the way. */
public class FreshLibrary extends ClassLoader {
    public FreshLibrary() {
        super(FreshLibrary.class.getClassLoader());
    }

    /** Makes an instance of this loader's copy of a public class, as an interface of the JDK. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the copy implements what the original does
    public final <T> T instantiate(Class<?> original) throws ReflectiveOperationException {
        return (T) loadClass(original.getName()).getConstructor().newInstance();
    }

    protected boolean isCopied(String name) {
        return name.startsWith("io.tickbus.");
    }

    protected byte[] alter(String file, byte[] code) {
        return code;
    }

    @Override
    protected final Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!isCopied(name)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            String file = name.replace('.', '/') + ".class";
            try (InputStream in = getResourceAsStream(file)) {
                if (in == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] code = alter(file, in.readAllBytes());
                return defineClass(name, code, 0, code.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
