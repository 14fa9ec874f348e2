package io.tickbus.aeron.internal.transport;

import org.agrona.BitUtil;

/** The one JVM flag that Aeron needs. Without this check, its lack shows as an error in a class initialiser. */
public final class JvmFlag {
    private static final String PACKAGE = "jdk.internal.misc";

    private JvmFlag() {}

    public static void require() {
        Module agrona = BitUtil.class.getModule();
        if (!Object.class.getModule().isExported(PACKAGE, agrona)) {
            throw new IllegalStateException("a bridge needs a JVM flag; start java with --add-opens java.base/"
                    + PACKAGE
                    + "=" + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED")
                    + ", or put \"Add-Opens: java.base/" + PACKAGE + "\" in the manifest of a jar that java -jar runs");
        }
    }
}
