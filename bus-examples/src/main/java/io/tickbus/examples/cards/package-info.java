/**
 * A card game over a bridge, with the server and each player in a process of their own. Each player lays a card, and the
 * highest takes the trick. The server's three rules of who gets in, who hears what and who may say what are all in
 * {@code Dealer.listen}.
 */
@NullMarked
package io.tickbus.examples.cards;

import org.jspecify.annotations.NullMarked;
