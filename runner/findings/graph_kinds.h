// What can be wrong with graphs and their capture. {call} is the name of the function that fails.
#pragma once

#include "findings/kinds.h"

namespace course::kinds {

// ---- Capture. The second site of each is the call that began the capture.

inline constexpr Kind not_captured{
    ids::not_captured,
    "{operation} is queued during a capture, but to a stream that is not being captured\nIt runs "
    "immediately and only once, and it is not part of the graph.",
    "Give it the stream of cudaStreamBeginCapture at line {second_line}. Another stream joins the "
    "capture when it waits for an event that was recorded in that one. If it is not meant for the "
    "graph, move it out of the capture."};
inline constexpr Kind captures_default_stream{ids::cuda_error,
                                              "{call} fails: the default stream cannot be captured",
                                              "Create a stream, and capture that."};
inline constexpr Kind already_capturing{ids::cuda_error,
                                        "{call} fails: its stream is already being captured",
                                        "Call cudaStreamEndCapture first."};
inline constexpr Kind not_capturing{ids::cuda_error,
                                    "{call} fails: its stream is not being captured",
                                    "Give it the stream of cudaStreamBeginCapture."};
inline constexpr Kind ends_in_other_stream{
    ids::cuda_error, "{call} fails: the capture began in another stream", not_capturing.fix};
inline constexpr Kind ends_in_other_thread{ids::cuda_error,
                                           "{call} fails: another thread began the capture",
                                           "End the capture in the thread that began it."};
inline constexpr Kind unjoined_branch{
    ids::cuda_error,
    "{call} fails: another stream has captured work that this stream has not waited for",
    "Record an event at the end of each other stream, and call cudaStreamWaitEvent for it on the "
    "stream that began the capture."};
inline constexpr Kind not_during_capture{
    ids::cuda_error,
    "{call} fails: it is not allowed during a capture, and so the capture fails too\nA capture "
    "only records the work. Nothing runs until the graph is launched.",
    "Move the call before cudaStreamBeginCapture or after cudaStreamEndCapture."};
inline constexpr Kind default_stream_during_capture{
    ids::cuda_error,
    "{call} fails: it uses the default stream during a capture, and so the capture fails too",
    "Give it the stream that is being captured. For a copy or a memset, use the Async form."};
inline constexpr Kind waits_outside_capture{
    ids::cuda_error,
    "{call} fails: the stream is being captured, but the event was recorded outside that capture",
    "Wait for the event before the capture begins, or record it within the capture. Another stream "
    "joins the capture when it waits for an event that was recorded in it."};
inline constexpr Kind captured_event{
    ids::cuda_error,
    "{call} fails: its event was last recorded in a capture\nIn a capture, cudaEventRecord only "
    "adds a dependency to the graph. The event itself never happens.",
    "Record the event before or after cudaGraphLaunch, outside the capture."};

// ---- Graphs.

inline constexpr Kind unknown_graph{
    ids::cuda_error, "{call} fails: its graph was never created, or has been destroyed",
    "Check the results of cudaStreamEndCapture and cudaGraphInstantiate, and destroy a graph after "
    "its last use."};
inline constexpr Kind unknown_node{
    ids::cuda_error, "{call} fails: a node is not in this graph",
    "Add a node before another one names it, and use only nodes of the same graph."};
inline constexpr Kind wrong_node_type{ids::cuda_error, "{call} fails: the node is of another type",
                                      check_arguments};
inline constexpr Kind bad_dependency{
    ids::cuda_error, "{call} fails: a dependency is there twice, or leads from a node to itself",
    check_arguments};
inline constexpr Kind no_such_dependency{
    ids::cuda_error, "{call} fails: the graph has no such dependency", check_arguments};
inline constexpr Kind graph_has_cycle{
    ids::cuda_error, "{call} fails: the dependencies of the graph form a cycle",
    "Remove one of them. To repeat work, launch the graph again."};
inline constexpr Kind graph_copies_freed_memory{
    ids::use_after_free,
    "this copy in a graph uses host memory that has been freed\nA graph keeps the address, and "
    "uses the memory each time that it is launched.",
    "Keep the host array until the last launch of the graph has ended."};
inline constexpr Kind bad_element_size{
    ids::cuda_error, "{call} fails: elementSize must be 1, 2 or 4", check_arguments};

}  // namespace course::kinds
