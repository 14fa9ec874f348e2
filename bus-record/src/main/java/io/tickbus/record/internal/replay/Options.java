package io.tickbus.record.internal.replay;

import io.tickbus.record.Codecs;
import java.util.Set;

/** What a replay was asked for. With a loader, it starts from a checkpoint. */
public record Options(Set<String> ignored, boolean keepsPlaying, Codecs codecs) {}
