/** What every workload shares: the message, its checksum and the JMH settings. */
@NullMarked
package io.tickbus.bench;

import org.jspecify.annotations.NullMarked;
