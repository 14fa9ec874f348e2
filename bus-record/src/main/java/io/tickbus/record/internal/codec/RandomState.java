package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Fault;
import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The state of {@code java.util.Random}: its seed, and the Gaussian that it keeps for the next call. libGDX's
 * generator extends it. The JDK shows these only in the serialised form, so this serialises an object and finds them
 * there. To set them it changes those 17 bytes in the form of a new object. No other byte of a file goes in.
 */
final class RandomState implements Contents {
    /** The last field's name and the ends of the descriptors, after which {@code Random}'s own values come first. */
    private static final String BEFORE = "\0\4seedxp";

    private static final int LENGTH = 1 + Double.BYTES + Long.BYTES;

    @Override
    public Node write(Object value, Writing writing) {
        writing.budget.sized(LENGTH);
        byte[] form = serialise(value);
        int at = find(form);
        return new Bytes(Arrays.copyOfRange(form, at, at + LENGTH));
    }

    @Override
    @SuppressWarnings("BanSerializableRead") // the stream is our own, and holds only this class
    public Object read(Object blank, Node node, Reading reading) {
        if (!(node instanceof Bytes state) || state.value().length != LENGTH) {
            throw Shape.misfit(node, Random.class);
        }
        byte[] form = serialise(blank);
        System.arraycopy(state.value(), 0, form, find(form), LENGTH);
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(form)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass stored) throws ClassNotFoundException {
                return Class.forName(stored.getName(), false, blank.getClass().getClassLoader());
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw Fault.of(failure);
        }
    }

    private static int find(byte[] form) {
        int at = new String(form, StandardCharsets.ISO_8859_1).indexOf(BEFORE);
        if (at < 0) {
            throw new Fault("this Random hides its state; store a stand-in for it with Codecs.Builder.as");
        }
        return at + BEFORE.length();
    }

    /** Leaves out the objects that a subclass holds, which are stored as its fields. */
    private static byte[] serialise(Object random) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            @SuppressWarnings("ReferenceEquality")
            protected @Nullable Object replaceObject(Object part) {
                return part == random ? part : null;
            }
        }) {
            out.writeObject(random);
        } catch (IOException failure) {
            throw Fault.of(failure);
        }
        return bytes.toByteArray();
    }
}
