package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the Java blocks of README.md and docs/ to the sources in this package, which the build compiles and runs.
 *
 * <p>A block names its source after {@code java} on its opening fence: a region, or a file, which stands for all of it
 * below the package line. Regions of one name are joined, so that assertions can stand between them. The name
 * {@code other-library} exempts a block that shows no Tickbus code.
 */
class ManualTest {
    static final Path ROOT = Path.of("..");

    private static final Path SOURCES = Path.of("src/test/java/io/tickbus/manual");
    private static final String EXEMPT = "other-library";
    private static final Pattern BLOCK = Pattern.compile("(?ims)^( *)(```+|~~~+) *java\\b *([^\\n]*)\\n(.*?)^ *\\2");
    private static final Pattern REGION = Pattern.compile("(?ms)^ *// @start region=(\\S+)\\n(.*?)^ *// @end$");

    @Test
    void everyJavaBlockIsItsSourceAndEveryRegionIsShown() throws IOException {
        Map<String, String> regions = regions();
        Set<String> shown = new HashSet<>();
        for (Path page : pages()) {
            for (Matcher block = BLOCK.matcher(read(page)); block.find(); ) {
                String name = block.group(3);
                if (!name.equals(EXEMPT)) {
                    String source = name.endsWith(".java") ? belowPackageLine(name) : regions.get(name);
                    assertThat(source)
                            .withFailMessage(
                                    "%s has a Java block with no source '%s'; put its code in %s between"
                                            + " '// @start region=NAME' and '// @end', and open it with ```java NAME",
                                    page, name, SOURCES)
                            .isNotNull();
                    assertThat(unindented(block.group(4)))
                            .as("block '%s' of %s", name, page)
                            .isEqualTo(unindented(source));
                    shown.add(name);
                }
            }
        }
        assertThat(shown).contains("Game.java").containsAll(regions.keySet());
    }

    private static Map<String, String> regions() throws IOException {
        Map<String, String> regions = new HashMap<>();
        for (Path source : files(SOURCES, ".java")) {
            for (Matcher region = REGION.matcher(read(source)); region.find(); ) {
                regions.merge(region.group(1), region.group(2), String::concat);
            }
        }
        return regions;
    }

    private static String belowPackageLine(String file) throws IOException {
        return read(SOURCES.resolve(file)).split("\n\n", 2)[1];
    }

    private static String unindented(String code) {
        return code.stripTrailing().stripIndent();
    }

    private static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(files(ROOT.resolve("docs"), ".md"));
        pages.add(ROOT.resolve("README.md"));
        return pages;
    }

    private static List<Path> files(Path directory, String extension) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(extension)).toList();
        }
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file).replace("\r\n", "\n");
    }
}
