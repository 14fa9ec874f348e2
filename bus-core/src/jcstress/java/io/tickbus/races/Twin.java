package io.tickbus.races;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A jcstress test, and the edits that take away the guard which it is there to test. */
record Twin(Class<?> test, String weakening, List<Edit> edits) {
    /** Any white space in the source matches a space in {@code text}. */
    record Edit(String text, String replacement) {
        Matcher in(String source) {
            String pattern =
                    Pattern.compile(" ").splitAsStream(text).map(Pattern::quote).collect(joining("\\s+"));
            return Pattern.compile(pattern).matcher(source);
        }
    }

    Twin(Class<?> test, String weakening, Edit... edits) {
        this(test, weakening, List.of(edits));
    }

    /** Compiles edited copies of the sources, and returns a new folder to put first on the class path. */
    Path compile(Path module) throws IOException {
        Map<Path, String> sources = sources(module);
        Path folder =
                Files.createTempDirectory(Path.of(""), test.getSimpleName()).toAbsolutePath();
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        for (Edit edit : edits) {
            List<Path> places = sources.keySet().stream()
                    .flatMap(file -> edit.in(sources.get(file)).results().map(match -> file))
                    .toList();
            Stress.require(
                    places.size() == 1,
                    this + " edits \"" + edit.text() + "\", which must stand once but is in " + places
                            + "; mend its entry in Twins.java");
            Path file = places.get(0);
            sources.put(file, edit.in(sources.get(file)).replaceFirst(Matcher.quoteReplacement(edit.replacement())));
            arguments.add(Files.writeString(folder.resolve(file.getFileName()), sources.get(file))
                    .toString());
        }
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, arguments.toArray(String[]::new));
        Stress.require(status == 0, this + " does not compile; mend its entry in Twins.java");
        return folder;
    }

    private Map<Path, String> sources(Path module) throws IOException {
        Path own = module.resolve("src/jcstress/java/" + test.getName().replace('.', '/') + ".java");
        Map<Path, String> sources = new HashMap<>(Map.of(own, Files.readString(own)));
        try (Stream<Path> library = Files.walk(module.resolve("src/main/java"))) {
            for (Path file : library.filter(Files::isRegularFile).toList()) {
                sources.put(file, Files.readString(file));
            }
        }
        return sources;
    }

    @Override
    public String toString() {
        return "the twin of " + test.getSimpleName() + " (" + weakening + ")";
    }
}
