package io.tickbus.internal.route;

import io.tickbus.internal.ring.Slot;

/**
 * Gives each of a JVM's first runners a call site of its own. The arms are alike on purpose: the JIT finds one class at
 * each and calls it directly, so the jump that the processor cannot predict waits for one number and not for a virtual
 * call's chain of loads. With topics in random order, that is a fifth of a drain.
 */
final class CallSites {
    private CallSites() {}

    @SuppressWarnings("DuplicateBranches")
    static long run(int site, Runner runner, Route route, Stretch stretch, Slot first, long sequence) {
        return switch (site) {
            case 0 -> runner.run(route, stretch, first, sequence);
            case 1 -> runner.run(route, stretch, first, sequence);
            case 2 -> runner.run(route, stretch, first, sequence);
            case 3 -> runner.run(route, stretch, first, sequence);
            case 4 -> runner.run(route, stretch, first, sequence);
            case 5 -> runner.run(route, stretch, first, sequence);
            case 6 -> runner.run(route, stretch, first, sequence);
            case 7 -> runner.run(route, stretch, first, sequence);
            case 8 -> runner.run(route, stretch, first, sequence);
            case 9 -> runner.run(route, stretch, first, sequence);
            case 10 -> runner.run(route, stretch, first, sequence);
            case 11 -> runner.run(route, stretch, first, sequence);
            case 12 -> runner.run(route, stretch, first, sequence);
            case 13 -> runner.run(route, stretch, first, sequence);
            case 14 -> runner.run(route, stretch, first, sequence);
            case 15 -> runner.run(route, stretch, first, sequence);
            case 16 -> runner.run(route, stretch, first, sequence);
            case 17 -> runner.run(route, stretch, first, sequence);
            case 18 -> runner.run(route, stretch, first, sequence);
            case 19 -> runner.run(route, stretch, first, sequence);
            case 20 -> runner.run(route, stretch, first, sequence);
            case 21 -> runner.run(route, stretch, first, sequence);
            case 22 -> runner.run(route, stretch, first, sequence);
            case 23 -> runner.run(route, stretch, first, sequence);
            case 24 -> runner.run(route, stretch, first, sequence);
            case 25 -> runner.run(route, stretch, first, sequence);
            case 26 -> runner.run(route, stretch, first, sequence);
            case 27 -> runner.run(route, stretch, first, sequence);
            case 28 -> runner.run(route, stretch, first, sequence);
            case 29 -> runner.run(route, stretch, first, sequence);
            case 30 -> runner.run(route, stretch, first, sequence);
            case 31 -> runner.run(route, stretch, first, sequence);
            case 32 -> runner.run(route, stretch, first, sequence);
            case 33 -> runner.run(route, stretch, first, sequence);
            case 34 -> runner.run(route, stretch, first, sequence);
            case 35 -> runner.run(route, stretch, first, sequence);
            case 36 -> runner.run(route, stretch, first, sequence);
            case 37 -> runner.run(route, stretch, first, sequence);
            case 38 -> runner.run(route, stretch, first, sequence);
            case 39 -> runner.run(route, stretch, first, sequence);
            case 40 -> runner.run(route, stretch, first, sequence);
            case 41 -> runner.run(route, stretch, first, sequence);
            case 42 -> runner.run(route, stretch, first, sequence);
            case 43 -> runner.run(route, stretch, first, sequence);
            case 44 -> runner.run(route, stretch, first, sequence);
            case 45 -> runner.run(route, stretch, first, sequence);
            case 46 -> runner.run(route, stretch, first, sequence);
            case 47 -> runner.run(route, stretch, first, sequence);
            case 48 -> runner.run(route, stretch, first, sequence);
            case 49 -> runner.run(route, stretch, first, sequence);
            case 50 -> runner.run(route, stretch, first, sequence);
            case 51 -> runner.run(route, stretch, first, sequence);
            case 52 -> runner.run(route, stretch, first, sequence);
            case 53 -> runner.run(route, stretch, first, sequence);
            case 54 -> runner.run(route, stretch, first, sequence);
            case 55 -> runner.run(route, stretch, first, sequence);
            case 56 -> runner.run(route, stretch, first, sequence);
            case 57 -> runner.run(route, stretch, first, sequence);
            case 58 -> runner.run(route, stretch, first, sequence);
            case 59 -> runner.run(route, stretch, first, sequence);
            case 60 -> runner.run(route, stretch, first, sequence);
            case 61 -> runner.run(route, stretch, first, sequence);
            case 62 -> runner.run(route, stretch, first, sequence);
            case 63 -> runner.run(route, stretch, first, sequence);
            case 64 -> runner.run(route, stretch, first, sequence);
            case 65 -> runner.run(route, stretch, first, sequence);
            case 66 -> runner.run(route, stretch, first, sequence);
            case 67 -> runner.run(route, stretch, first, sequence);
            case 68 -> runner.run(route, stretch, first, sequence);
            case 69 -> runner.run(route, stretch, first, sequence);
            case 70 -> runner.run(route, stretch, first, sequence);
            case 71 -> runner.run(route, stretch, first, sequence);
            case 72 -> runner.run(route, stretch, first, sequence);
            case 73 -> runner.run(route, stretch, first, sequence);
            case 74 -> runner.run(route, stretch, first, sequence);
            case 75 -> runner.run(route, stretch, first, sequence);
            case 76 -> runner.run(route, stretch, first, sequence);
            case 77 -> runner.run(route, stretch, first, sequence);
            case 78 -> runner.run(route, stretch, first, sequence);
            case 79 -> runner.run(route, stretch, first, sequence);
            case 80 -> runner.run(route, stretch, first, sequence);
            case 81 -> runner.run(route, stretch, first, sequence);
            case 82 -> runner.run(route, stretch, first, sequence);
            case 83 -> runner.run(route, stretch, first, sequence);
            case 84 -> runner.run(route, stretch, first, sequence);
            case 85 -> runner.run(route, stretch, first, sequence);
            case 86 -> runner.run(route, stretch, first, sequence);
            case 87 -> runner.run(route, stretch, first, sequence);
            case 88 -> runner.run(route, stretch, first, sequence);
            case 89 -> runner.run(route, stretch, first, sequence);
            case 90 -> runner.run(route, stretch, first, sequence);
            case 91 -> runner.run(route, stretch, first, sequence);
            case 92 -> runner.run(route, stretch, first, sequence);
            case 93 -> runner.run(route, stretch, first, sequence);
            case 94 -> runner.run(route, stretch, first, sequence);
            case 95 -> runner.run(route, stretch, first, sequence);
            case 96 -> runner.run(route, stretch, first, sequence);
            case 97 -> runner.run(route, stretch, first, sequence);
            case 98 -> runner.run(route, stretch, first, sequence);
            case 99 -> runner.run(route, stretch, first, sequence);
            case 100 -> runner.run(route, stretch, first, sequence);
            case 101 -> runner.run(route, stretch, first, sequence);
            case 102 -> runner.run(route, stretch, first, sequence);
            case 103 -> runner.run(route, stretch, first, sequence);
            case 104 -> runner.run(route, stretch, first, sequence);
            case 105 -> runner.run(route, stretch, first, sequence);
            case 106 -> runner.run(route, stretch, first, sequence);
            case 107 -> runner.run(route, stretch, first, sequence);
            case 108 -> runner.run(route, stretch, first, sequence);
            case 109 -> runner.run(route, stretch, first, sequence);
            case 110 -> runner.run(route, stretch, first, sequence);
            case 111 -> runner.run(route, stretch, first, sequence);
            case 112 -> runner.run(route, stretch, first, sequence);
            case 113 -> runner.run(route, stretch, first, sequence);
            case 114 -> runner.run(route, stretch, first, sequence);
            case 115 -> runner.run(route, stretch, first, sequence);
            case 116 -> runner.run(route, stretch, first, sequence);
            case 117 -> runner.run(route, stretch, first, sequence);
            case 118 -> runner.run(route, stretch, first, sequence);
            case 119 -> runner.run(route, stretch, first, sequence);
            case 120 -> runner.run(route, stretch, first, sequence);
            case 121 -> runner.run(route, stretch, first, sequence);
            case 122 -> runner.run(route, stretch, first, sequence);
            case 123 -> runner.run(route, stretch, first, sequence);
            case 124 -> runner.run(route, stretch, first, sequence);
            case 125 -> runner.run(route, stretch, first, sequence);
            case 126 -> runner.run(route, stretch, first, sequence);
            case 127 -> runner.run(route, stretch, first, sequence);
            default -> runner.run(route, stretch, first, sequence);
        };
    }
}
