package io.tickbus.examples.arena.ui;

import io.tickbus.Field;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.examples.arena.game.Memory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;

/** A debug console that lists topics and posts any of them. It knows nothing of the game's messages. */
public final class Console {
    private static final int COLUMNS = 120;

    static final List<String> WORDS = List.of("topics", "help");

    private static final int ROWS = 28;
    private static final String HELP =
            "Type topics, or a message such as: combat.damage to=7 amount=12.5 cause=fire. Esc closes.";

    /** Each line that the console prints is posted, so that a log can follow it. */
    public static final Topic<Line> PRINTED = Topic.of("console.printed", Line.class);

    public enum Style {
        TYPED,
        ANSWER,
        COMPLAINT
    }

    public record Line(Style style, String text) {}

    private final Publisher bus;
    private final List<Line> lines = new ArrayList<>(List.of(new Line(Style.ANSWER, HELP)));
    private final StringBuilder typed = new StringBuilder();
    private boolean open;

    Console(Publisher bus) {
        this.bus = bus;
    }

    public boolean isOpen() {
        return open;
    }

    /** The latest lines, oldest first. */
    public List<Line> lines() {
        return Collections.unmodifiableList(lines);
    }

    public String prompt() {
        return "> " + typed;
    }

    void keepIn(Memory memory) throws IOException {
        open = memory.keep(open);
        typed.replace(0, typed.length(), memory.keep(typed.toString()));
    }

    void type(char character) {
        if (!open) {
            open = character == '\n';
        } else if (character == '\n') {
            submit();
        } else if (character == '\b') {
            typed.setLength(Math.max(0, typed.length() - 1));
        } else if (!Character.isISOControl(character) && prompt().length() < COLUMNS) {
            typed.append(character);
        }
    }

    void close() {
        open = false;
        typed.setLength(0);
    }

    void complain(String text) {
        print(Style.COMPLAINT, text);
    }

    private void submit() {
        String line = typed.toString().strip();
        if (line.isEmpty()) {
            close();
            return;
        }
        print(Style.TYPED, prompt());
        typed.setLength(0);
        switch (line) {
            case "help" -> print(Style.ANSWER, HELP);
            case "topics" ->
                Topic.all().stream()
                        .sorted(Comparator.comparing(Topic::name))
                        .forEach(topic -> print(Style.ANSWER, describe(topic)));
            default -> post(line);
        }
    }

    private void post(String line) {
        try {
            Command<?> command = Command.parse(line);
            command.post(bus);
            print(Style.ANSWER, "posted " + command.topic().name());
        } catch (IllegalArgumentException e) {
            complain(String.valueOf(e.getMessage()));
        }
    }

    private void print(Style style, String text) {
        WordUtils.wrap(text, COLUMNS, "\n", true).lines().forEach(row -> {
            Line line = new Line(style, row);
            lines.add(line);
            bus.post(PRINTED, line);
        });
        lines.subList(0, Math.max(0, lines.size() - ROWS)).clear();
    }

    private static String describe(Topic<?> topic) {
        String contents = topic.valueType()
                .map(type -> "(a " + type.getSimpleName() + ")")
                .orElseGet(() -> topic.fields().stream().map(Console::describe).collect(Collectors.joining(" ")));
        return String.format("%-18s %s", topic.name(), contents).strip();
    }

    private static String describe(Field<?> field) {
        Class<?> type = field.type();
        String values = type.isEnum()
                ? Arrays.stream(type.getEnumConstants()).map(Object::toString).collect(Collectors.joining("|"))
                : type.getSimpleName();
        return field.name() + "=" + values.toLowerCase(Locale.ROOT);
    }
}
