/**
 * The files: how recordings and snapshots lie on the disk, and how they get there and back. docs/format.md has the bytes.
 *
 * <p>A file is a header and then blocks, each with its own checksum, so whatever lies before a cut or damage can be
 * read. Most blocks hold entries: rows, which are messages, and between them what a replay needs, such as the end of a
 * frame. A run is a series of such blocks that needs nothing before it, so reading can start there. Between two frames
 * there may be a checkpoint, whose blocks hold what the game saved.
 *
 * <p>To write a recording, the game's thread appends entries to a {@code RunQueue}, and the {@code Spool}'s thread makes
 * blocks of them. A {@code Trimmer} may stand between that and the disk. To read one, a {@code RecordingFile} goes through it once
 * to check it and build an {@code Index}, from the start or from the checkpoint that a {@code CheckpointSearch} found,
 * and then hands out its entries. A snapshot is written and read whole, on the caller's thread.
 */
@NullMarked
package io.tickbus.record.internal.file;

import org.jspecify.annotations.NullMarked;
