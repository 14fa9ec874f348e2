package io.tickbus.examples.arena.game;

import java.util.Arrays;

/** Finds the pairs of entities that are near enough to touch, without trying every pair. */
final class Grid {
    interface PairHandler {
        void onPair(int a, int b);
    }

    /** No two radii add up to more, so whatever touches an entity is in its cell or the next. */
    private static final float CELL = 16;

    // A border of empty cells saves a range check for each neighbour.
    private static final int COLUMNS = (int) (World.WIDTH / CELL) + 3;
    private static final int ROWS = (int) (World.HEIGHT / CELL) + 3;
    private static final int NONE = -1;

    private final int[] first = new int[COLUMNS * ROWS];
    private final int[] next = new int[World.ENTITIES];
    private final PairHandler handler;

    Grid(PairHandler handler) {
        this.handler = handler;
    }

    void clear() {
        Arrays.fill(first, NONE);
    }

    /** Pairs the entity, which is inside the world, with each neighbour added before it. */
    void add(int entity, float x, float y) {
        int cell = ((int) (y / CELL) + 1) * COLUMNS + (int) (x / CELL) + 1;
        for (int row = cell - COLUMNS; row <= cell + COLUMNS; row += COLUMNS) {
            for (int near = row - 1; near <= row + 1; near++) {
                for (int other = first[near]; other != NONE; other = next[other]) {
                    handler.onPair(entity, other);
                }
            }
        }
        next[entity] = first[cell];
        first[cell] = entity;
    }
}
