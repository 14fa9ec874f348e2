package io.tickbus.bench.onethread;

import io.tickbus.bench.Checksum;
import io.tickbus.bench.Workload;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The random frame amid the rest of a game. Each frame also has one message on a rare topic and one to an entity, and
 * replaces a subscriber of a busy topic.
 */
@SuppressWarnings("NullAway.Init")
public class GameFrame extends Workload {
    @Param({"tickbus", "tickbus-plain", "gdx-ai"})
    String contender;

    @Param({"false", "true"})
    boolean logger;

    Stage stage;
    private final Script script = new Script(Game.NAMES.length, 1);
    private int frames;

    @Setup
    public void open() {
        stage = Stage.open(contender, logger);
    }

    @Benchmark
    @OperationsPerInvocation(Script.MESSAGES + 2)
    public void game() {
        stage.replaceVisitor();
        script.postFrame(stage);
        stage.postRare(frames % Stage.RARE_TOPICS, frames);
        stage.postToEntity(frames % Stage.ENTITIES);
        stage.drain();
        frames++;
    }

    @TearDown
    public void verify() {
        script.verify(stage.subsystems);
        Checksum.verify("the visitors", script.checksums()[Stage.VISITED_TOPIC], stage.visited);
        long[] rare = new long[Stage.RARE_TOPICS];
        long[] entities = new long[Stage.ENTITIES];
        long logged = script.sumOfEntities();
        for (int frame = 0; frame < frames; frame++) {
            int entity = frame % Stage.ENTITIES;
            rare[frame % Stage.RARE_TOPICS] += Checksum.expected(frame);
            entities[entity] += Entity.expected(entity);
            logged += frame + entity;
        }
        for (int i = 0; i < rare.length; i++) {
            Checksum.verify("a rare topic", rare[i], stage.rare[i]);
        }
        for (Entity entity : stage.entities) {
            Checksum.verify("an entity", entities[entity.id], entity.sum);
        }
        Checksum.verify("the logger", logger ? logged : 0, stage.logged);
    }
}
