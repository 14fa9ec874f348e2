package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tickbus.BusStats.InboxStats;
import io.tickbus.BusStats.TopicStats;
import io.tickbus.harness.Javac;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApiShapeTest {
    private static final List<Class<?>> API = List.of(
            Topic.class,
            Field.class,
            IntField.class,
            LongField.class,
            FloatField.class,
            DoubleField.class,
            BooleanField.class,
            EnumField.class,
            ObjectField.class,
            Publisher.class,
            Draft.class,
            Message.class,
            Handler.class,
            AnyHandler.class,
            ValueHandler.class,
            Bus.class,
            Bus.Builder.class,
            Scope.class,
            Subscription.class,
            Inbox.class,
            InboxBuilder.class,
            Worker.class,
            Idle.class,
            Batch.class,
            TopicBatch.class,
            BusNode.class,
            BusFullException.class,
            BusClosedException.class,
            HandlerException.class,
            Timeline.class,
            Timeline.Pending.class,
            BusStats.class,
            InboxStats.class,
            TopicStats.class);

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static Stream<Method> visibleMethods(Class<?> type) {
        return Stream.of(type.getDeclaredMethods()).filter(method -> isVisible(method.getModifiers()));
    }

    @Test
    void moduleExportsOnePackageAndPassesOnNoDependency() throws IOException {
        try (InputStream file = Files.newInputStream(Javac.library().resolve("module-info.class"))) {
            ModuleDescriptor module = ModuleDescriptor.read(file);

            assertThat(module.name()).isEqualTo("io.tickbus");
            assertThat(module.exports())
                    .filteredOn(ModuleDescriptor.Exports::isQualified)
                    .flatExtracting(ModuleDescriptor.Exports::targets)
                    .containsOnly("io.tickbus.record", "io.tickbus.aeron");
            assertThat(module.exports())
                    .filteredOn(export -> !export.isQualified())
                    .extracting(ModuleDescriptor.Exports::source)
                    .containsExactly("io.tickbus");
            assertThat(module.isOpen()).isFalse();
            assertThat(module.opens()).isEmpty();
            assertThat(module.requires())
                    .filteredOn(required -> !required.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
                    .noneMatch(required -> required.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                    .extracting(ModuleDescriptor.Requires::name)
                    .containsExactlyInAnyOrder("java.base", "com.lmax.disruptor", "org.agrona");
        }
    }

    @Test
    void onlyTheApiIsPublic() throws Exception {
        List<Class<?>> visible = new ArrayList<>();
        try (Stream<Path> files = Files.list(Javac.library().resolve("io/tickbus"))) {
            for (String file : files.map(path -> path.getFileName().toString())
                    .filter(name -> name.endsWith(".class"))
                    .toList()) {
                Class<?> type =
                        Class.forName("io.tickbus." + file.replace(".class", ""), false, Bus.class.getClassLoader());
                if (isVisible(type)) {
                    visible.add(type);
                }
            }
        }

        assertThat(visible).containsExactlyInAnyOrderElementsOf(API);
    }

    @Test
    void everyTypeIsFinalOrSealedExceptTheHandlersAndBusNode() {
        assertThat(API)
                .filteredOn(type -> !type.isSealed() && !Modifier.isFinal(type.getModifiers()))
                .containsExactlyInAnyOrder(Handler.class, AnyHandler.class, ValueHandler.class, BusNode.class);
    }

    @Test
    void noDisruptorAgronaOrInternalTypeShows() {
        List<String> signatures = new ArrayList<>();
        for (Class<?> type : API) {
            Stream.of(type.getGenericInterfaces()).forEach(parent -> signatures.add(parent.getTypeName()));
            signatures.add(String.valueOf(type.getGenericSuperclass()));
            Stream.of(type.getMethods()).forEach(method -> signatures.add(method.toGenericString()));
            visibleMethods(type).forEach(method -> signatures.add(method.toGenericString()));
            Stream.of(type.getConstructors()).forEach(constructor -> signatures.add(constructor.toGenericString()));
            Stream.of(type.getFields()).forEach(field -> signatures.add(field.toGenericString()));
        }

        assertThat(signatures)
                .hasSizeGreaterThan(100)
                .noneMatch(signature ->
                        signature.matches(".*(com\\.lmax|org\\.agrona|io\\.tickbus\\.internal|jdk\\.jfr).*"));
    }

    @Test
    void everyCloseIsAutoCloseablesAndThrowsNothingChecked() throws Exception {
        for (Class<?> type : List.of(
                Bus.class,
                Scope.class,
                Inbox.class,
                Worker.class,
                Subscription.class,
                Batch.class,
                BusNode.class,
                Timeline.class)) {
            assertThat(type).isAssignableTo(AutoCloseable.class);
            assertThat(type.getMethod("close").getExceptionTypes())
                    .as(type.getName())
                    .isEmpty();
        }
    }

    @Test
    void onlyFourCallsAndTheHandlersThrowAnythingChecked() {
        assertThat(API.stream()
                        .flatMap(ApiShapeTest::visibleMethods)
                        .filter(method -> method.getExceptionTypes().length > 0))
                .extracting(Method::getDeclaringClass, Method::getName, method -> List.of(method.getExceptionTypes()))
                .containsExactlyInAnyOrder(
                        tuple(Draft.class, "tryPost", List.of(InterruptedException.class)),
                        tuple(TopicBatch.class, "tryFlush", List.of(InterruptedException.class)),
                        tuple(Bus.class, "settle", List.of(InterruptedException.class)),
                        tuple(Worker.class, "flush", List.of(InterruptedException.class)),
                        tuple(Handler.class, "onMessage", List.of(Exception.class)),
                        tuple(AnyHandler.class, "onMessage", List.of(Exception.class)),
                        tuple(ValueHandler.class, "onValue", List.of(Exception.class)));
        assertThat(API)
                .filteredOn(Throwable.class::isAssignableFrom)
                .hasSize(3)
                .allMatch(RuntimeException.class::isAssignableFrom);
    }

    @Test
    void callsWhoseResultMustBeUsedSaySo() {
        List<Method> methods = API.stream()
                .flatMap(ApiShapeTest::visibleMethods)
                .filter(method -> method.getReturnType() == Draft.class
                        || method.getName().startsWith("try"))
                .toList();

        assertThat(methods)
                .hasSizeGreaterThan(10)
                .allMatch(method -> Stream.of(method.getAnnotations())
                        .anyMatch(annotation ->
                                annotation.annotationType().getSimpleName().equals("CheckReturnValue")));
    }

    @Test
    void enumAndObjectGettersAreNullable() throws Exception {
        for (Method getter : List.of(
                Message.class.getMethod("get", EnumField.class),
                Message.class.getMethod("get", ObjectField.class),
                Message.class.getMethod("getBoxed", Field.class),
                HandlerException.class.getMethod("message"))) {
            assertThat(getter.getAnnotatedReturnType().getAnnotations())
                    .as(getter.toString())
                    .anyMatch(annotation ->
                            annotation.annotationType().getSimpleName().equals("Nullable"));
        }
    }

    @Test
    void classesRunOnJava17() throws IOException {
        byte[] classFile = Files.readAllBytes(Javac.library().resolve("io/tickbus/Bus.class"));

        assertThat(classFile[7]).as("the major version").isEqualTo((byte) 61);
    }
}
