package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Node;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Classes of the JDK that are stored as a string, a number or an array, which says all there is to them. */
final class Conversions {
    private static final Map<Class<?>, StandIn<?, ?>> RULES = Stream.<StandIn<?, ?>>of(
                    text(UUID.class, UUID::fromString),
                    text(Instant.class, Instant::parse),
                    text(Duration.class, Duration::parse),
                    text(Period.class, Period::parse),
                    text(LocalDate.class, LocalDate::parse),
                    text(LocalTime.class, LocalTime::parse),
                    text(LocalDateTime.class, LocalDateTime::parse),
                    text(OffsetDateTime.class, OffsetDateTime::parse),
                    text(ZonedDateTime.class, ZonedDateTime::parse),
                    text(StringBuilder.class, StringBuilder::new),
                    new StandIn<>(BitSet.class, long[].class, BitSet::toLongArray, BitSet::valueOf),
                    new StandIn<>(AtomicBoolean.class, Boolean.class, AtomicBoolean::get, AtomicBoolean::new),
                    new StandIn<>(AtomicInteger.class, Integer.class, AtomicInteger::get, AtomicInteger::new),
                    new StandIn<>(AtomicLong.class, Long.class, AtomicLong::get, AtomicLong::new))
            .collect(Collectors.toUnmodifiableMap(StandIn::type, rule -> rule));

    /** These, and the big numbers that Jackson writes, can be named where a wider type is declared. */
    static final Set<Class<?>> CLASSES = Stream.concat(
                    RULES.keySet().stream(), Stream.<Class<?>>of(BigInteger.class, BigDecimal.class))
            .collect(Collectors.toUnmodifiableSet());

    private Conversions() {}

    private static <T> StandIn<T, String> text(Class<T> type, Function<String, T> parse) {
        return new StandIn<>(type, String.class, Object::toString, parse);
    }

    static @Nullable Shape shapeOf(Class<?> type, Shapes shapes) {
        StandIn<?, ?> rule = RULES.get(type);
        return rule == null ? null : new Converted(rule, shapes.of(rule.stored()));
    }

    private record Converted(StandIn<?, ?> rule, Shape stored) implements Shape {
        @Override
        public Node write(Object value, Writing writing) {
            return stored.write(Objects.requireNonNull(rule.standInOf(value)), writing);
        }

        @Override
        public @Nullable Object read(Node node, Reading reading) {
            Object plain = Objects.requireNonNull(stored.read(node, reading));
            try {
                return rule.objectOf(plain);
            } catch (RuntimeException unparsable) {
                throw Shape.misfit(node, rule.type());
            }
        }
    }
}
