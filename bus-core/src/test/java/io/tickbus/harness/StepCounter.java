package io.tickbus.harness;

import java.nio.file.Files;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A copy of the library, and of Agrona, that counts each call and each branch that it runs. The count is a cost that no
 * busy machine can change. It is for one thread, and does not see inside the JDK.
 */
public final class StepCounter extends FreshLibrary {
    private static long steps;

    public static void step() {
        steps++;
    }

    public static long steps() {
        return steps;
    }

    @Override
    protected boolean isCopied(String name) {
        return (super.isCopied(name) || name.startsWith("org.agrona.")) && !name.equals(StepCounter.class.getName());
    }

    @Override
    protected byte[] alter(String file, byte[] code) {
        if (file.startsWith("io/") && !Files.exists(Javac.library().resolve(file))) {
            return code; // a test
        }
        ClassWriter writer = new ClassWriter(0);
        ClassVisitor counting = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new Counting(super.visitMethod(access, name, type, signature, thrown));
            }
        };
        new ClassReader(code).accept(counting, 0);
        return writer.toByteArray();
    }

    private static final class Counting extends MethodVisitor {
        Counting(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            count();
        }

        @Override
        public void visitJumpInsn(int opcode, Label label) {
            count();
            super.visitJumpInsn(opcode, label);
        }

        private void count() {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(StepCounter.class), "step", "()V", false);
        }
    }
}
