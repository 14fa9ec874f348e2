package io.tickbus.record.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** Writes files by docs/format.md alone, with none of the library's code. */
public final class Bytes {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private int blocks;

    public static Bytes header(int version, int kind) {
        return new Bytes().raw(0x89).raw("TICKBUS".getBytes(UTF_8)).u32(version | kind << 16);
    }

    /** A header, and a set-up block with no notes, inputs or excluded topics. */
    public static Bytes recording() {
        return header(1, 1).block(new Bytes().raw(1, 0, 0, 0, 0));
    }

    /** The same in version 2, with a mark of eight times 0x55, and a start at time 0 and frame 0. */
    public static Bytes recordingOfVersion2() {
        return header(2, 1).block(new Bytes().raw(1, 0, 0, 0, 0).repeat(0x55, 8).raw(0, 0));
    }

    /** A complete recording whose one frame is one message, with this CBOR as its value. */
    public static byte[] recordingOfValue(String topic, String type, byte[] cbor) {
        Bytes schema = new Bytes().text(topic).raw(1).text("value").raw(7).text(type);
        Bytes run = new Bytes().raw(2, 0, 0).sized(schema.toArray()).raw(16).sized(cbor);
        return recording().block(run.raw(5, 3, 4)).end().toArray();
    }

    /** Returns where each block of a sound file ends. */
    public static List<Integer> blockEnds(byte[] file) {
        List<Integer> ends = new ArrayList<>();
        for (int at = 12; at < file.length; ends.add(at)) {
            at += 16 + ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(at);
        }
        return ends;
    }

    /** Returns the bodies of a sound file's blocks. */
    public static List<byte[]> bodies(byte[] file) {
        List<byte[]> bodies = new ArrayList<>();
        int start = 12;
        for (int end : blockEnds(file)) {
            bodies.add(Arrays.copyOfRange(file, start + 16, end));
            start = end;
        }
        return bodies;
    }

    public Bytes raw(int... bytes) {
        Arrays.stream(bytes).forEach(out::write);
        return this;
    }

    public Bytes raw(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    public Bytes repeat(int octet, int times) {
        byte[] bytes = new byte[times];
        Arrays.fill(bytes, (byte) octet);
        return raw(bytes);
    }

    public Bytes u32(int value) {
        return raw(value, value >> 8, value >> 16, value >> 24);
    }

    public Bytes varint(long value) {
        return value >>> 7 == 0 ? raw((int) value) : raw((int) value | 0x80).varint(value >>> 7);
    }

    public Bytes sized(byte[] bytes) {
        return varint(bytes.length).raw(bytes);
    }

    public Bytes text(String text) {
        return sized(text.getBytes(UTF_8));
    }

    public Bytes block(Bytes body) {
        byte[] bytes = body.toArray();
        return head(bytes.length, crc(bytes)).raw(bytes);
    }

    public Bytes head(int length, int bodyCrc) {
        byte[] head = new Bytes().u32(length).u32(blocks++).u32(bodyCrc).toArray();
        return raw(head).u32(crc(head));
    }

    public Bytes end() {
        return block(new Bytes().raw(4));
    }

    public byte[] toArray() {
        return out.toByteArray();
    }

    private static int crc(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
