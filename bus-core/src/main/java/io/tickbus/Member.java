package io.tickbus;

import org.jspecify.annotations.Nullable;

/** What a scope holds. Members are linked to each other, so that one leaves in constant time and takes no node. */
abstract sealed class Member permits Subscriber, ScopeNode, ScopeNode.Owned {
    @Nullable
    Member older;

    @Nullable
    Member newer;
}
