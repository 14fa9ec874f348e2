package io.tickbus.record.internal.replay;

import io.tickbus.record.Codecs;
import io.tickbus.record.Replay;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a replay was asked for. With a loader, it starts from a checkpoint. */
public record Options(Replay.@Nullable Loader loader, Set<String> ignored, boolean keepsPlaying, Codecs codecs) {}
