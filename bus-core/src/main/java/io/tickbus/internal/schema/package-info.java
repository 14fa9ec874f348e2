/** What a message is: topics, their fields and layout, and the envelope that handlers read. */
@NullMarked
package io.tickbus.internal.schema;

import org.jspecify.annotations.NullMarked;
