package io.tickbus.harness;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A copy of the library that takes itself to be on Windows, or not, and whose timed waits go to a class of the test.
 * That class has {@code static void parkNanos(long)} and {@code static void waitOn(Object, long)}.
 */
public final class WithOtherNaps extends FreshLibrary {
    private final char separator;
    private final String naps;

    public WithOtherNaps(boolean windows, Class<?> naps) {
        separator = windows ? '\\' : '/';
        this.naps = Type.getInternalName(naps);
    }

    @Override
    protected boolean isCopied(String name) {
        return super.isCopied(name) || name.startsWith("org.agrona.");
    }

    @Override
    protected byte[] alter(String file, byte[] code) {
        if (file.contains("Test") || !(file.contains("/internal/util/") || file.startsWith("org/agrona/"))) {
            return code;
        }
        ClassWriter writer = new ClassWriter(0);
        ClassVisitor redirecting = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new Redirecting(super.visitMethod(access, name, type, generic, thrown));
            }
        };
        new ClassReader(code).accept(redirecting, 0);
        return writer.toByteArray();
    }

    private final class Redirecting extends MethodVisitor {
        Redirecting(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            if (name.equals("separatorChar")) {
                super.visitIntInsn(Opcodes.BIPUSH, separator);
            } else {
                super.visitFieldInsn(opcode, owner, name, type);
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            switch (name + type) {
                case "parkNanos(J)V" -> super.visitMethodInsn(Opcodes.INVOKESTATIC, naps, name, type, false);
                case "wait(J)V" ->
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, naps, "waitOn", "(Ljava/lang/Object;J)V", false);
                default -> super.visitMethodInsn(opcode, owner, name, type, isInterface);
            }
        }
    }
}
