// Exposes races between host threads in an exercise. A thread that has just handed something over
// is delayed, so that the others act on it first. Any such order is legal, so right code stays
// right.
#pragma once

namespace course::sim {

/// The calling thread has started, or has used a lock, an atomic or the like.
void note_hand_over();

/// Lets the other threads go on for a moment, if the calling one has just handed something over.
void delay_after_hand_over();

/// A new run begins, with all of its delays left.
void reset_thread_delays();

}  // namespace course::sim
