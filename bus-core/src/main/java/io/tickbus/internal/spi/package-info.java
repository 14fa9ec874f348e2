/** What the modules bus-record and bus-aeron need beyond the API. It may change in any release. */
@NullMarked
package io.tickbus.internal.spi;

import org.jspecify.annotations.NullMarked;
