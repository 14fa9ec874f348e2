package io.tickbus.record.harness;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.record.Recorder;
import io.tickbus.record.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;

/** Makes small recordings, and plays them back as text. */
public final class Films {
    private Films() {}

    public static Path record(Path file, int frames, ObjIntConsumer<Bus> update) throws IOException {
        return record(file, UnaryOperator.identity(), frames, update);
    }

    public static Path record(
            Path file, UnaryOperator<Recorder.Builder> options, int frames, ObjIntConsumer<Bus> update)
            throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.inbox("main").open();
            try (Recorder recorder = options.apply(Recorder.of(main)).start(file)) {
                for (int frame = 0; frame < frames; frame++) {
                    update.accept(bus, frame);
                    main.drain();
                }
            }
        }
        return file;
    }

    public static List<List<String>> play(Path file) throws IOException {
        try (Recording recording = Recording.open(file)) {
            return play(recording);
        }
    }

    /** Returns the messages of each frame that is left. */
    public static List<List<String>> play(Recording recording) throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox viewer = bus.inbox("viewer").open();
            List<List<String>> frames = new ArrayList<>();
            viewer.subscribeAll(message -> frames.get(frames.size() - 1).add(message.toString()));
            while (recording.playFrame(bus)) {
                frames.add(new ArrayList<>());
                viewer.drain();
            }
            return frames;
        }
    }
}
