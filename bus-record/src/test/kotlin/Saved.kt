// Loads game.save, and saves it first if there is none. .ci/adoption runs it twice, so another JVM loads it too.

import io.tickbus.Bus
import io.tickbus.Topic
import io.tickbus.record.Snapshot
import java.io.File

enum class Metal { IRON, GOLD }

@JvmInline
value class Id(val number: Long)

data class Coin(val metal: Metal, val count: Int = 1)

sealed class Mood(val label: String) {
    object Calm : Mood("calm")

    data object Afraid : Mood("afraid")

    data class Angry(val at: Id?) : Mood("angry")

    companion object Unknown : Mood("unknown")
}

data class Hero(
    val id: Id,
    val moods: List<Mood>,
    val purse: Map<Coin, Pair<String, Coin>>,
    val tags: Set<String>,
    val none: List<Coin>,
    val built: List<Coin>,
    val path: ArrayDeque<Coin>,
    val reach: IntRange,
    val done: Unit,
)

val HERO: Topic<Hero> = Topic.of("hero", Hero::class.java)

fun main() {
    val hero = Hero(
        Id(7),
        listOf(Mood.Calm, Mood.Afraid, Mood.Angry(Id(8)), Mood.Unknown),
        mapOf(Coin(Metal.GOLD) to ("found" to Coin(Metal.IRON, 2))),
        setOf("z", "a", "m"),
        emptyList(),
        buildList { add(Coin(Metal.IRON)) },
        ArrayDeque(listOf(Coin(Metal.IRON))).apply { addFirst(Coin(Metal.GOLD)) },
        1..3,
        Unit,
    )
    val file = File("game.save")
    if (!file.exists()) {
        Bus.create().use { bus ->
            bus.begin(HERO).value(hero).retain().post()
            file.outputStream().use { Snapshot.write(it, bus) }
        }
    }
    Bus.create().use { bus ->
        file.inputStream().use { Snapshot.read(it, bus) }
        val back = bus.retained(HERO).single().value()
        check(back !== hero && back == hero && back.toString() == hero.toString()) { "$back is not $hero" }
        check(back.moods[0] === Mood.Calm && back.moods[1] === Mood.Afraid && back.moods[3] === Mood.Unknown)
        println("loaded ${back.moods.map { it.label }}")
    }
}
