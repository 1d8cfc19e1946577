// Holds a host thread back in real time, so that the order of the threads does not depend on how
// busy the machine is. Any such order is legal, so right code stays right.
#pragma once

namespace course::sim {

/// The calling thread has started, or has used a lock, an atomic or the like.
void note_hand_over();

/// If the calling thread has just handed something over in an exercise, the others may act on it
/// first. That exposes a hand-over that came too early.
void delay_after_hand_over();

/// A CUDA call has taken this much modelled time. Without a turn for the others, the calling thread
/// could take all the work. They get one after a long wait, and in a timed run until those that are
/// behind in modelled time have caught up.
void give_others_a_turn(double waited_us);

/// A new run begins, with all of its delays left.
void reset_thread_delays();

}  // namespace course::sim
