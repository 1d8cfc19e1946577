// Every kind of finding that the runner makes, with all of its words. A lesson's checker defines
// the kinds that only it needs in the same way.
// C++17 and the standard library only, because the GPU recorder is compiled on the user's machine.
#pragma once

#include "findings/kind.h"

namespace course::kinds {

// ---- Building.

inline constexpr Kind compiler_error{ids::compile_error, "{error}"};
inline constexpr Kind build_failed{ids::compile_error, "the build failed\n{output}"};
inline constexpr Kind compiler_stopped{ids::compile_error,
                                       "the compiler ran out of time or memory on this file"};
inline constexpr Kind exercise_not_defined{
    ids::compile_error, "`{name}` is not defined",
    "Define it with exactly this name and these parameters, outside any namespace and not static."};
inline constexpr Kind not_defined{ids::compile_error, "`{name}` is not defined",
                                  "Define it, or give the runner the file that defines it too."};
inline constexpr Kind given_name_defined{ids::compile_error, "`{name}` is defined twice",
                                         "The course provides it: remove or rename yours."};
inline constexpr Kind defined_twice{ids::compile_error, "`{name}` is defined twice",
                                    "Remove one of the two definitions."};
inline constexpr Kind uses_harness{
    ids::compile_error, "the file uses or replaces the functions with which the runner records it",
    "Use only CUDA, the standard library and course.cuh."};
inline constexpr Kind kernel_called{ids::compile_error,
                                    "the kernel {kernel} is called like a function",
                                    "Launch it: kernel<<<blocks, threads>>>(arguments)."};
inline constexpr Kind device_function_on_host{
    ids::compile_error, "host code calls a function that exists only on the device",
    "Move the call into a kernel."};

inline constexpr Template hint_stream_comes_fourth{
    "A launch is <<<blocks, threads, shared bytes, stream>>>. The stream comes fourth: write "
    "<<<blocks, threads, 0, stream>>>."};
inline constexpr Template hint_only_async_takes_stream{"Only the Async form takes a stream."};
inline constexpr Template hint_copy_arguments{
    "The arguments are destination, source, bytes, direction, stream."};
inline constexpr Template hint_pass_address{
    "This function fills in your variable, so pass the variable's address: &variable."};
inline constexpr Template hint_cast_const_away{
    "Its second argument is not const, although nothing is written: pass const_cast<float*>(p)."};
inline constexpr Template hint_launch_returns_nothing{
    "A launch returns nothing. Follow it with {macro}(cudaGetLastError())."};
inline constexpr Template hint_include_standard_header{
    "Include the standard header that declares it, such as <algorithm> or <vector>."};
inline constexpr Template hint_include_course_header{
    "Keep #include \"{header}\" at the top of the file."};
inline constexpr Template hint_same_types{
    "Give both arguments the same type, or write the type: std::min<size_t>(a, b)."};
inline constexpr Template hint_retype_line{
    "The line has a character that C++ does not allow: a full-width semicolon, comma or bracket "
    "from a Chinese or Japanese keyboard, or a curly quote or special space from a web page. Type "
    "the line again with an English keyboard layout."};
inline constexpr Template hint_missing_semicolon{
    "Look for a missing semicolon, on this line or at the end of the line before."};
inline constexpr Template hint_qualify_kernel{
    "With `using namespace std`, this name can mean std::{name}. Write ::{name}."};

inline constexpr Kind needs_cuda_12{
    ids::cuda_version,
    "this use of {name} needs CUDA 12\nCUDA 13 has removed it, so the code does not compile there.",
    "{advice}"};
inline constexpr Kind needs_cuda_13{
    ids::cuda_version,
    "this use of {name} needs a newer CUDA than {version}\nThe code compiles with CUDA 13.",
    "{advice}"};
inline constexpr Template ask_for_attribute{
    "cudaDeviceGetAttribute gives the same value in every version."};
inline constexpr Template ask_for_engines{
    "Every version has asyncEngineCount, which is above 0 if copies can overlap kernels."};
inline constexpr Template use_device_synchronize{
    "Every version has cudaDeviceSynchronize, which does the same."};
inline constexpr Template test_the_version{
    "To work with both, choose the form with #if CUDART_VERSION >= 13000."};

// ---- Limits of sim, and faults of the machine.

inline constexpr Kind course_failed{ids::course_fault, "the course has a mistake: {cause}",
                                    "This is not a mistake in the code that was checked. Tell the "
                                    "course's author, who can see more with `runner verify`."};
inline constexpr Kind machine_failed{
    ids::machine_fault, "{cause}",
    "This is not a mistake in the code. Remove the cause, and check again."};

inline constexpr Kind sim_lacks{ids::unsupported, "sim cannot run {feature}"};
inline constexpr Kind only_nvcc_compiles{ids::unsupported,
                                         "nvcc accepts this, but sim cannot compile it\n{error}"};

inline constexpr Template inline_ptx{"inline PTX"};
inline constexpr Template call_in_kernel{"a CUDA call or launch inside a kernel"};
inline constexpr Template large_kernel_arguments{"more than 32 KiB of kernel arguments"};
inline constexpr Template untyped_launch{"this kernel through a void*"};
inline constexpr Template pool_on_host{"a pool of host memory"};

inline constexpr Template packed_arguments{"kernel arguments that are packed into `extra`"};
inline constexpr Template given_kernel_in_graph{"this lesson's kernel within a graph"};
inline constexpr Template driver_api{"the driver API"};
inline constexpr Template more_of_nvtx{"this part of nvtx3.hpp"};
inline constexpr Template grid_as_group{"a grid_group that is passed as a thread_group"};
inline constexpr Template wide_tile{"a tile of more than 32 threads"};
inline constexpr Template malloc_in_kernel{"malloc or new inside a kernel"};
inline constexpr Template wait_for_later_work{"a host function that waits for later work"};
inline constexpr Template wait_for_later_block{
    "a kernel that waits for later work or for another of its blocks"};
inline constexpr Template do_without_for_verdict{
    "This is a limit of sim, not a mistake. To get a verdict, write the code without this feature. "
    "Or measure the program on a GPU with --backend gpu."};
inline constexpr Template do_without_for_full_verdict{
    "The code ran on the GPU, but races were not checked. To get a full verdict, write it without "
    "this feature."};

// ---- How a program ends.

inline constexpr Kind stopped_here{ids::stopped_here};
inline constexpr Kind crashed{ids::crash, "the program crashed: {signal}", "{advice}"};
inline constexpr Template look_for_bad_pointer{
    "Look for a null or uninitialized pointer, an index out of range, or endless recursion."};
inline constexpr Template look_for_division{"Look for an integer division or remainder by zero."};
inline constexpr Template look_for_missing_return{
    "Look for a function that reaches its end without returning a value."};
inline constexpr Template uncaught_exception{"An exception was thrown and never caught."};
inline constexpr Template assertion_or_heap{"An assertion failed, or the heap was damaged."};

inline constexpr Kind exited_early{
    ids::crash, "the program exited with status {status} before the checks ended",
    "Your function must return to its caller, and not call exit."};
inline constexpr Kind damaged_its_recording{
    ids::crash, "the program damaged the record of its run: {damage}",
    "Look for a write through a bad pointer, or to a file that is not yours."};
inline constexpr Kind timed_out{ids::timeout,
                                "the program was still running after {seconds} s, and was stopped",
                                "Look for a loop that never ends, or a wait for something that "
                                "never happens. --timeout allows more time."};
inline constexpr Kind printed_too_much{ids::limit,
                                       "the program printed more than {size}, and was stopped",
                                       "Look for printing inside a loop or a kernel."};
inline constexpr Kind used_too_much_memory{
    ids::limit, "the program used more than {size} of memory, and was stopped",
    "Look for an allocation inside a loop."};
inline constexpr Kind too_many_threads{ids::limit,
                                       "the program had more than {count} threads, and was stopped",
                                       "Look for a thread that is started inside a loop."};
inline constexpr Kind too_many_files{
    ids::limit, "the program wrote more than {count} files or {size}, and was stopped",
    "An exercise needs no files."};
inline constexpr Kind too_slow_for_sim{
    ids::timeout,
    "sim was still running the program's kernels after {seconds} s, and was stopped\nA CPU needs "
    "much more time for them than a GPU, so the program may be right.",
    "Use smaller sizes or fewer repetitions, or raise --timeout."};
inline constexpr Kind timed_out_without_openmp{
    ids::unsupported,
    "sim cannot run OpenMP threads that wait for each other\nIt ran their code in one thread, and "
    "stopped the program after {seconds} s. Such a wait is the likely cause."};
inline constexpr Kind too_many_calls{
    ids::limit, "the program made more than {count} calls, which is the most that sim records",
    "Look for a loop that never ends, or run fewer repetitions."};
inline constexpr Kind too_many_objects{ids::limit,
                                       "the program created more than {count} streams, events and "
                                       "nodes of graphs, which is the most that sim keeps",
                                       "Create each once, and use it again."};

// ---- CUDA calls that fail. {call} is the function's name, and `call_returns` follows each.

inline constexpr Template call_returns{"It returns {error} ({description})."};
inline constexpr Template the_launch{"the launch"};
inline constexpr const char* check_arguments = "Check its arguments.";
inline constexpr const char* free_after_last_use = "Free a buffer only after its last use.";

inline constexpr Kind null_result{
    ids::cuda_error, "{call} fails: the pointer for its result is null", check_arguments};
inline constexpr Kind unknown_flags{ids::cuda_error, "{call} fails: it has no such flags",
                                    check_arguments};
inline constexpr Kind flags_not_zero{ids::cuda_error, "{call} fails: its flags must be 0",
                                     check_arguments};
inline constexpr Kind unknown_stream{
    ids::cuda_error, "{call} fails: its stream was never created, or has been destroyed",
    "Call cudaStreamCreate before the stream's first use, and destroy it after its last use. If "
    "you take the stream from an array, check the index."};
inline constexpr Kind destroys_unknown_stream{
    ids::cuda_error, unknown_stream.message,
    "Destroy each stream once. Do not destroy a stream that belongs to the caller."};
inline constexpr Kind unknown_event{
    ids::cuda_error, "{call} fails: its event was never created, or has been destroyed",
    "Call cudaEventCreate before the event's first use, and destroy it after its last use."};
inline constexpr Kind event_has_no_time{
    ids::cuda_error, "{call} fails: an event was never recorded, or has timing disabled",
    "Create both events without cudaEventDisableTiming, and record both."};
inline constexpr Kind elapsed_too_soon{
    ids::cuda_error, "{call} fails: its events have not happened yet, so it gives no time",
    "Call cudaEventSynchronize on the second event first."};
inline constexpr Kind call_in_host_function{
    ids::cuda_error, "{call} fails: a host function must not call CUDA",
    "Make the call from the thread that queued the host function."};
inline constexpr Kind not_a_kernel{ids::cuda_error, "{call} fails: its function is not a kernel",
                                   "Pass a function that is declared __global__."};
inline constexpr Kind cooperative_grid_too_large{
    ids::cuda_error,
    "{call} fails: a cooperative grid must fit on the GPU at once, but this one has {blocks} "
    "blocks and only {most} fit",
    "Multiply the result of cudaOccupancyMaxActiveBlocksPerMultiprocessor by the number of "
    "multiprocessors, and launch no more blocks than that."};
inline constexpr Kind unknown_location{
    ids::cuda_error, "{call} fails: its location has no type",
    "Set the type to cudaMemLocationTypeDevice or cudaMemLocationTypeHost."};
inline constexpr Kind unknown_pool{
    ids::cuda_error, "{call} fails: its pool was never created, or has been destroyed",
    "Get a pool from cudaDeviceGetDefaultMemPool or cudaMemPoolCreate."};
inline constexpr Kind destroys_default_pool{ids::cuda_error,
                                            "{call} fails: the default pool cannot be destroyed",
                                            "Destroy only the pools that you created."};
inline constexpr Kind pool_not_pinned{ids::cuda_error, "{call} fails: its allocType is not set",
                                      "Set it to cudaMemAllocationTypePinned."};
inline constexpr Kind attribute_is_fixed{
    ids::cuda_error, "{call} fails: this attribute cannot be set", check_arguments};
inline constexpr Kind null_host_function{ids::cuda_error, "{call} fails: the function is null",
                                         check_arguments};
inline constexpr Kind bad_callback{
    ids::cuda_error, "{call} fails: it needs a function, and flags of 0", check_arguments};

inline constexpr Template destination{"destination"};
inline constexpr Template source{"source"};
inline constexpr Kind null_end_of_copy{ids::cuda_error, "{call} fails: its {end} is a null pointer",
                                       check_arguments};
inline constexpr Kind freed_end_of_copy{
    ids::use_after_free, "{call} fails: its {end}, {buffer}, has been freed", free_after_last_use};
inline constexpr Kind copy_does_not_fit{
    ids::out_of_bounds,
    "{call} fails: {bytes} at offset {offset} do not fit in its {end}, {buffer}, which has {size}",
    "A size counts bytes, but an offset that is added to a pointer counts elements. The last chunk "
    "may be shorter than the others."};
inline constexpr Kind managed_range_does_not_fit{
    ids::out_of_bounds, "the range of this {call} goes past the end of {buffer}, which has {size}",
    copy_does_not_fit.fix};
inline constexpr Kind copy_overruns_host_array{
    ids::out_of_bounds,
    "this copy of {bytes} runs past the end of its {end}, which has room for {room}\n"
    "That is ordinary host memory, whose size CUDA does not know, so the call reports no error.",
    "Copy only as many bytes as the host array holds, or make the array larger. Sizes are in "
    "bytes."};
inline constexpr Kind buffer_sized_in_elements{
    ids::out_of_bounds, copy_does_not_fit.message,
    "The size that was allocated or pinned looks like a number of elements. Give it in bytes: "
    "multiply by the size of an element."};
inline constexpr Kind host_memory_named_device{
    ids::wrong_memory,
    "{call} fails: its direction says that the {end} is on the device, but that is host memory",
    "The destination comes first, then the source. cudaMemcpyDefault finds the direction."};
inline constexpr Kind unknown_direction{ids::cuda_error, "{call} fails: there is no such direction",
                                        check_arguments};
inline constexpr Kind direction_against_function{
    ids::cuda_error, "{call} fails: the direction contradicts the function", check_arguments};
inline constexpr Kind copy_pitch_too_small{ids::cuda_error,
                                           "{call} fails: a pitch is less than the width",
                                           "Pitches and the width are all in bytes."};
inline constexpr Kind slices_too_low{
    ids::cuda_error, "{call} fails: a slice has fewer rows than the extent needs",
    "The ysize of a cudaPitchedPtr is the number of rows in each of its slices."};
inline constexpr Kind null_parameters{
    ids::cuda_error, "{call} fails: the pointer to its parameters is null", check_arguments};
inline constexpr Kind memset_pitch_too_small{
    ids::cuda_error, "{call} fails: the pitch is less than the width", check_arguments};
inline constexpr Kind memset_of_pageable{
    ids::wrong_memory, "{call} fails: its destination is pageable host memory",
    "To set device memory, pass the pointer that cudaMalloc gave. To set host memory, use memset."};
inline constexpr Kind address_of_pointer{
    ids::wrong_memory, "{call} fails: it is given the address of the pointer to {buffer}",
    "Pass the pointer itself, with no & before it. Only the calls that allocate take its address."};
inline constexpr Kind not_a_symbol{
    ids::cuda_error, "{call} fails: the symbol is not a __device__ or __constant__ variable",
    "Pass the variable itself: not its address, and not its name in quotes."};
inline constexpr Kind offset_past_symbol{
    ids::cuda_error, "{call} fails: the offset is past the end of the symbol", check_arguments};

inline constexpr Kind frees_unknown_memory{
    ids::wrong_memory, "{call} fails: CUDA did not allocate this memory",
    "Pass the pointer that the matching CUDA call returned."};
inline constexpr Kind freed_twice{
    ids::use_after_free, "{call} fails: {buffer} has been freed already",
    "Free each buffer once. If an object owns it, a copy of that object may have freed it."};
inline constexpr Kind wrong_cuda_free{
    ids::wrong_memory, "{call} fails: it is the wrong call for {buffer}", "{release}"};
inline constexpr Kind frees_inner_pointer{ids::wrong_memory,
                                          "{call} fails: the pointer is not the start of {buffer}",
                                          "Pass exactly the pointer that the allocation gave you."};
inline constexpr Kind not_managed{ids::cuda_error, "{call} fails: the memory is not managed",
                                  check_arguments};
inline constexpr Kind nothing_to_pin{ids::cuda_error, "{call} fails: there is nothing to pin",
                                     check_arguments};

inline constexpr Kind empty_launch{
    ids::cuda_error, "{call} fails: it has no threads",
    "Round the number of blocks up, and do not launch a kernel for an empty chunk."};
inline constexpr Kind block_too_large{
    ids::cuda_error,
    "{call} fails: a block of {shape} threads is too large; the limit is {most} threads in total",
    "The number of blocks comes first, then the threads in each."};
inline constexpr Kind grid_too_large{ids::cuda_error,
                                     "{call} fails: a grid of {shape} blocks is too large",
                                     "Only x may exceed 65,535."};
inline constexpr Kind too_much_shared_memory{
    ids::cuda_error, "{call} fails: it asks for {size} of shared memory",
    "The third launch argument is shared memory in bytes; the stream is the fourth."};
inline constexpr Kind allows_too_much_shared_memory{
    ids::cuda_error, "{call} fails: the GPU has less shared memory than that", check_arguments};
inline constexpr Kind empty_block{ids::cuda_error, "{call} fails: the block has no threads",
                                  check_arguments};

// ---- Other CUDA errors.

inline constexpr const char* error_is_sticky =
    "Every CUDA call fails after this, until the process ends.";
inline constexpr Kind kernel_assertion{
    ids::cuda_error, "an assertion in this kernel fails: {condition}", error_is_sticky};
inline constexpr Kind kernel_traps{ids::cuda_error, "this kernel calls __trap", error_is_sticky};
inline constexpr Kind check_failed{
    ids::cuda_error, "CUDA_CHECK ended the program: {description}\n{call} returned {error}.",
    "Check the arguments, or handle this error and continue."};
inline constexpr Kind check_failed_too_soon{
    ids::cuda_error, check_failed.message,
    "The work has not ended yet. Wait for its event or its stream first."};
inline constexpr Kind check_failed_on_gpu{
    ids::cuda_error, "CUDA_CHECK ended the program: {description}\n{call} failed on the GPU.",
    "The error may come from earlier work that was still running."};
inline constexpr Kind gpu_stopped{ids::cuda_error, "the GPU stopped: {description}",
                                  "Check the pointers and sizes that your kernels get."};
inline constexpr Kind cupti_failed{ids::recorder_failed, "CUPTI answers {error}"};
inline constexpr Kind migrations_not_recorded{
    ids::not_checked,
    "The moves of managed memory were not measured, because CUPTI cannot record them here."};
inline constexpr Kind host_threads_not_checked{
    ids::not_checked,
    "The code starts host threads. Only one order of their steps was checked in each run, so a "
    "race between them may have been missed."};
inline constexpr Kind wait_for_flag_not_checked{
    ids::not_checked,
    "The host uses a lock or a flag that host functions use too. sim assumed that it waits there "
    "for all of them. So the modelled times may be too long, and a race may have been missed."};
inline constexpr Kind cupti_lost_records{ids::recorder_failed, "CUPTI lost {count} of its records"};
inline constexpr Template pinning_is_refused{
    "In this run, {call} fails on purpose. Check its result, and return its error to the caller "
    "before you use the memory."};

// ---- Memory. {access} is a clause that says who reads or writes what.

inline constexpr Template kernel_reads{"this kernel reads {what}"};
inline constexpr Template kernel_writes{"this kernel writes {what}"};
inline constexpr Template host_reads{"host code reads {what}"};
inline constexpr Template host_writes{"host code writes {what}"};
inline constexpr Template the_buffer{"{buffer}"};
inline constexpr Template before_buffer{"before the start of {buffer}"};
inline constexpr Template past_buffer{"past the end of {buffer}"};

inline constexpr Template through_null{"through a null pointer"};
inline constexpr Template unknown_memory{"memory that CUDA does not know"};

inline constexpr Kind used_after_free{ids::use_after_free, "{access} after it was freed",
                                      free_after_last_use};
inline constexpr Kind outside_buffer{
    ids::out_of_bounds, "{access}, which has {size}",
    "Check the index, and the size. An allocation counts bytes, but an index counts elements."};

inline constexpr Kind null_in_kernel{ids::out_of_bounds, "{access}",
                                     "Check that the allocation was made, and that it succeeded."};
inline constexpr Kind pageable_in_kernel{
    ids::wrong_memory, "{access}\nIt is pageable host memory, or the pointer is not valid.",
    "Give the kernel device memory, and copy the data there first."};
inline constexpr Kind device_memory_on_host{
    ids::wrong_memory, "{access}\nThe CPU cannot reach device memory.",
    "Copy the data with cudaMemcpy, and use the copy on the host."};
inline constexpr Kind device_memory_named_host{
    ids::wrong_memory,
    "this copy's direction says that {buffer} is on the host\nCUDA does not define the result, "
    "although it often works with pinned memory.",
    "The destination comes first, and then the source. If they are in that order, name the right "
    "direction, or use cudaMemcpyDefault."};
inline constexpr Kind writes_read_only{
    ids::wrong_memory, "this copy writes {buffer}, which was registered as read-only",
    "Remove the flag cudaHostRegisterReadOnly."};
inline constexpr Kind frees_pinned_memory{ids::use_after_free,
                                          "this frees memory that is still pinned",
                                          "Call cudaHostUnregister first."};
inline constexpr Kind wrong_free{ids::wrong_memory, "{call} is the wrong way to release {buffer}",
                                 "{release}"};
inline constexpr Kind leak{ids::leak, "{buffer} is never released", "{release}"};
inline constexpr Kind stream_not_destroyed{ids::not_destroyed,
                                           "the stream that is created here is never destroyed",
                                           "Call cudaStreamDestroy after its last use."};
inline constexpr Kind event_not_destroyed{ids::not_destroyed,
                                          "the event that is created here is never destroyed",
                                          "Call cudaEventDestroy after its last use."};
inline constexpr Kind reads_write_combined{
    ids::write_combined_read,
    "the CPU reads {buffer}, which is write-combined\nSuch memory is not cached, so reading it is "
    "many times slower. The times in this report do not include that cost.",
    "Remove the flag cudaHostAllocWriteCombined. It is only for memory that the CPU writes and "
    "never reads."};

inline constexpr Template release_variable{"It is a variable, so do not free it."};
inline constexpr Template release_registered{"Release it with cudaHostUnregister."};
inline constexpr Template release_pinned{"Free it with cudaFreeHost."};
inline constexpr Template release_device{"Free it with cudaFree."};

// ---- Races. {later} and {earlier} are clauses, and {why} and {advice} are sentences.
// {first} and {second} are such as "the upload".

inline constexpr Kind race{ids::race, "{later} while {earlier}\n{why}", "{advice}"};
inline constexpr Kind freed_during_use{ids::use_after_free, race.message, race.fix};
inline constexpr Kind ordered_by_habit{ids::undocumented_sync, race.message, race.fix};

inline constexpr Template the_caller{"after your function returns, its caller"};
inline constexpr Template earlier_from_same_line{"an earlier operation from that line"};
inline constexpr Template reads{"{who} reads {buffer}"};
inline constexpr Template writes{"{who} writes {buffer}"};
inline constexpr Template updates{"{who} updates {buffer}"};
inline constexpr Template frees{"{who} frees {buffer}"};
inline constexpr Template allocates{"{who} allocates {buffer}"};
inline constexpr Template still_reading{"{who} may still be reading it"};
inline constexpr Template still_writing{"{who} may still be writing it"};
inline constexpr Template still_updating{"{who} may still be updating it"};
inline constexpr Template still_freeing{"{who} may still be freeing it"};
inline constexpr Template still_allocating{"{who} may still be allocating it"};

inline constexpr Template on_the_host{"the host"};
inline constexpr Template in_the_default_stream{"the default stream"};
inline constexpr Template in_a_stream{"a stream"};
inline constexpr Template in_another_stream{"another stream"};
inline constexpr Template in_a_graph{"a node of a graph"};
inline constexpr Template nothing_waits{"nothing makes the second wait for the first"};

inline constexpr Template only_queued{"The host only queued {first}, and has not waited for it."};
inline constexpr Template different_streams{
    "They are in different streams, and nothing makes the second wait."};
inline constexpr Template default_and_non_blocking{
    "One is in the default stream and the other in a non-blocking stream, and those do not wait "
    "for each other."};
inline constexpr Template no_edge{
    "Both are nodes of one graph, and no chain of dependencies orders them, so they may run at the "
    "same time."};
inline constexpr Template graph_only_launched{
    "A graph contains {first}, which uses its memory each time that the graph runs. The host has "
    "not waited for the graph."};
inline constexpr Template memset_returns_early{"cudaMemset returns before device memory is set."};
inline constexpr Template copy_returns_early{
    "This cudaMemcpy can return before its data has arrived."};
inline constexpr Template staged_at_the_call{
    "The driver can read a pageable source during the call, before the earlier work in the stream "
    "has ended."};
inline constexpr Template own_data_for_host_function{
    "If this is the data for the next host function, give each host function its own. Otherwise, "
    "call cudaStreamSynchronize on the host function's stream first."};
inline constexpr Template pin_the_source{
    "Pin the source, so that the upload reads it in stream order. Or call cudaStreamSynchronize on "
    "the host function's stream first."};
inline constexpr Template works_by_staging{
    "It works only because the driver has finished with pageable memory when {call} returns. CUDA "
    "does not promise that."};
inline constexpr Template works_by_call{
    "It works only because {call} waits here. CUDA does not promise that wait."};
inline constexpr Template works_by_driver{
    "It works only because the driver waits here. CUDA does not promise that wait."};

inline constexpr Template wait_for_stream{
    "Call cudaStreamSynchronize on the stream of {first} first. If you use several streams, wait "
    "for each."};
inline constexpr Template or_wait_for_recorded_event{
    "Or call cudaEventSynchronize on the event that line {line} records. That does not wait for "
    "the later work in the stream."};
inline constexpr Template earlier_operation{"the earlier operation"};
inline constexpr Template later_operation{"the later operation"};
inline constexpr Template wait_for_stream_before_return{
    "Call cudaStreamSynchronize on the stream of {first} before you return. If you use several "
    "streams, wait for each."};
inline constexpr Template wait_for_graph{
    "Call cudaStreamSynchronize on the stream of cudaGraphLaunch first."};
inline constexpr Template add_edge{
    "Make {second} depend on {first}. In a graph that you build, add the node of {first} to the "
    "dependencies. In a capture, use one stream for both, or an event between their streams."};
inline constexpr Template order_with_graph{
    "Launch the graph in the same stream as the other work. Or record an event in the stream of "
    "the earlier work, and call cudaStreamWaitEvent on the stream of the later work."};
inline constexpr Template wait_for_device{"Call cudaDeviceSynchronize first."};
inline constexpr Template wait_for_device_before_return{
    "Call cudaDeviceSynchronize before you return."};
inline constexpr Template wait_in_own_stream{
    "Queue {first} in a stream of your own, and call cudaStreamSynchronize on that stream before "
    "its data is used."};
inline constexpr Template record_awaited_event{
    "The call {wait} waits for an event that is never recorded. Record it after {first}."};
inline constexpr Template wait_for_event{
    "Record an event after {first}, and call cudaStreamWaitEvent on the stream of {second} before "
    "{second}."};
inline constexpr Template move_second{"Queue {second} in the same stream as {first}."};
inline constexpr Template move_first{"Queue {first} in the same stream as {second}."};
inline constexpr Template own_buffers{
    "Give each stream a buffer of its own, and use that buffer in no other stream."};
inline constexpr Template either_method{
    "{simpler} Or record an event after {first}, and call cudaStreamWaitEvent on the stream of "
    "{second} before {second}."};

// ---- Causes of lost time. {operation} is such as "this upload".

inline constexpr Kind too_few_buffers{
    ids::low_overlap,
    "there are too few buffers to keep the engines busy\nA chunk cannot start until an earlier "
    "chunk has finished with the buffer.",
    "Add one more buffer with its own stream, and use the buffers one after another."};
inline constexpr Kind too_few_buffers_between_events{
    ids::low_overlap, too_few_buffers.message,
    "Add one more buffer, and use the buffers one after another."};
inline constexpr Kind single_stream{
    ids::single_stream,
    "independent work is queued in one stream\nA stream runs one operation at a time, in order, "
    "even when other engines are idle.",
    "If two pieces of work do not need each other, queue them in different streams."};
inline constexpr Kind single_stream_and_buffer{
    ids::single_stream, single_stream.message,
    "Alternate the chunks between two streams, and give each stream its own buffer. If you already "
    "have two streams, use the chunk's number to choose between them."};
inline constexpr Kind unused_lane{
    ids::single_stream,
    "independent work is queued in one stream, and {buffer} is never used\nA stream runs one "
    "operation at a time, in order, even when other engines are idle.",
    "Look at the index that picks the stream and the buffer. It must change from one chunk to the "
    "next, so compute it from the number of the chunk."};
inline constexpr Kind needless_event_wait{
    ids::low_overlap,
    "this stream waits for more than it needs\nThe event was recorded after work that the next "
    "operation does not need.",
    "Wait only for the last use of the buffers that the next operation uses."};
inline constexpr Kind early_cpu_work{
    ids::low_overlap,
    "this CPU work starts before all of the GPU's work is queued\nWhile the host is busy here, it "
    "queues nothing, so the rest of the GPU's work starts late.",
    "Queue every copy and kernel first."};
inline constexpr Kind free_waits{
    ids::implicit_sync,
    "this {call} waits for the whole device\nNothing more is queued until all earlier work has "
    "ended.",
    "Allocate before the first copy, reuse the buffers, and free them at the end."};
inline constexpr Kind allocation_waits{ids::implicit_sync,
                                       "this {call} makes the host wait while the GPU has no work",
                                       free_waits.fix};
inline constexpr Kind host_waits{ids::host_sync,
                                 "this {call} makes the host wait\nUntil the wait ends, the host "
                                 "cannot queue more work or do its own work.",
                                 "Move the wait to where the host needs the result."};
inline constexpr Kind in_default_stream{
    ids::default_stream,
    "{operation} is in the default stream\nIt waits for earlier work there and in every stream "
    "from cudaStreamCreate. Later work in those streams waits for it.",
    "Queue it in a stream of your own."};
inline constexpr Kind kernel_in_default_stream{
    ids::default_stream, in_default_stream.message,
    "Pass a stream of your own as the fourth launch argument."};
inline constexpr Kind blocking_copy{
    ids::blocking_copy,
    "this {call} makes the host wait until the copy has ended\nThe copy is also in the default "
    "stream, so it waits for earlier work.",
    "Use cudaMemcpyAsync in a stream of your own."};
inline constexpr Kind launch_bound{ids::launch_bound,
                                   "the GPU waits for the host to launch {count} tiny "
                                   "operations\nLaunching one takes longer than running it.",
                                   "Give each launch more work. Or capture the sequence into a "
                                   "graph once, and repeat it with cudaGraphLaunch."};
inline constexpr Kind host_bound{
    ids::host_bound,
    "the host's own code takes {percent}% of the time\nThe time from the first operation to the "
    "last is {span}. During {host} of it (modelled), the GPU is idle while the host runs the code "
    "at or just before these lines.",
    "More overlap on the GPU saves little time here. Make this code faster, or move it into a "
    "kernel. If it only prepares or checks data, judge the program by its phases."};
inline constexpr Kind page_faults{
    ids::managed_migration,
    "this kernel takes page faults on {size} of managed memory\nThose pages are not on the GPU "
    "when it starts. Its threads wait while the driver brings them there, a few at a time.",
    "Before the launch, call cudaMemPrefetchAsync on that memory, in the kernel's stream."};
inline constexpr Kind pageable_copy{
    ids::pageable_copy,
    "{operation} uses pageable memory\nThe driver copies the data through a pinned buffer of its "
    "own. That is slow, and can make the host wait.",
    "Use pinned memory, from cudaMallocHost or cudaHostRegister."};
inline constexpr Kind pins_other_memory{
    ids::pageable_copy, "the memory that is pinned here is not the memory that the copies use",
    "Pass cudaHostRegister the pointer itself, with no & before it, and the size of the array in "
    "bytes. Unpin it only after the last copy."};
inline constexpr Kind unused_copy{ids::redundant_copy, "nothing uses the bytes of {operation}",
                                  "Remove it."};
inline constexpr Kind some_unused_copies{
    ids::redundant_copy, "nothing uses the bytes of {operation}, in {unused} of its {all} calls",
    "Remove those calls."};
inline constexpr Kind one_piece{
    ids::low_overlap, "the work is in one piece, so each step waits for the previous step",
    "Cut the data into chunks, so that one chunk is copied while the kernel works on another."};
inline constexpr Kind unexplained_slowness{
    ids::low_overlap, "the work overlaps too little, and no single line is the cause",
    "Look for gaps in the timeline: many small copies, small blocks or slow host code can cause "
    "them."};

inline constexpr Template gain_alone{
    "With this fix, the time is about {alone} instead of {now} (modelled)."};
inline constexpr Template gain_together{
    "With this fix and the others in this report, the time is about {together} instead of {now} "
    "(modelled)."};
inline constexpr Template gain_alone_and_together{
    "With this fix, the time is about {alone} instead of {now}. With the other fixes too, it is "
    "about {together} (modelled)."};

inline constexpr Kind timer_stops_early{
    ids::timer_without_sync,
    "this timer stops before {work} has ended\nThe call only queues the work, so the timer "
    "measures only the time to queue it.",
    "Call cudaStreamSynchronize on its stream before you read the clock, or measure the time with "
    "two events."};
inline constexpr Kind timer_stops_before_default_stream{
    ids::timer_without_sync, timer_stops_early.message,
    "Call cudaDeviceSynchronize() before you read the clock, or measure the time with two events."};

// ---- Wrong output. Where the verb depends on the number of elements, there are two kinds.

inline constexpr Template only_element{"the only element"};
inline constexpr Template one_element{"element {index}"};
inline constexpr Template all_elements{"all {count} elements"};
inline constexpr Template last_elements{"the last {count} elements"};
inline constexpr Template first_elements{"the first {count} elements"};
inline constexpr Template some_elements{"{count} elements between index {first} and {last}"};
inline constexpr Template with_size{"This happened with {size}."};
inline constexpr Template with_size_and_chunk{"This happened with {size} in chunks of {chunk}."};
inline constexpr Template with_large_size{"This happened with {size}; smaller sizes were right."};
inline constexpr Template on_the_gpu{"This happened on the GPU."};

inline constexpr Kind element_unwritten{ids::wrong_output, "{elements} was never written",
                                        "{advice}"};
inline constexpr Kind elements_unwritten{ids::wrong_output, "{elements} were never written",
                                         "{advice}"};
inline constexpr Template count_bytes{
    "Only the first quarter arrived. A copy's size is in bytes: multiply by sizeof(float)."};
inline constexpr Template reach_last_chunk{
    "That is the last, short chunk. Make the loop reach it, and give it its own size."};
inline constexpr Template nothing_copied_back{
    "No result was copied back to the host, or not before your function returned."};
inline constexpr Template check_downloads{
    "Check the offset and size of each download, and wait for all of them."};

inline constexpr Kind element_unchanged{
    ids::wrong_output, "{elements} still equals its input",
    "The kernel did not process this data before the download. Round the number of blocks up, and "
    "check the order of the operations."};
inline constexpr Kind elements_unchanged{ids::wrong_output, "{elements} still equal their input",
                                         element_unchanged.fix};
inline constexpr Kind element_zero{
    ids::wrong_output, "{elements} is 0",
    "That is device memory that nothing wrote. Check that the upload and the kernel cover it, with "
    "the number of blocks rounded up."};
inline constexpr Kind elements_zero{ids::wrong_output, "{elements} are 0", element_zero.fix};
inline constexpr Kind element_misplaced{
    ids::wrong_output, "{elements} is wrong: element {index} holds the result for element {other}",
    "Check the offsets, and that no buffer is reused before its result is downloaded."};
inline constexpr Kind elements_misplaced{
    ids::wrong_output, "{elements} are wrong: element {index} holds the result for element {other}",
    element_misplaced.fix};
inline constexpr Kind element_wrong{
    ids::wrong_output, "{elements} is wrong: element {index} is {actual}, not {expected}",
    "Each element must go through the kernel once, with the given `rounds`."};
inline constexpr Kind elements_wrong{
    ids::wrong_output, "{elements} are wrong: element {index} is {actual}, not {expected}",
    element_wrong.fix};

// ---- The tests of a manifest.

inline constexpr Template compare_with_task{"Compare your result with what the task asks for."};
inline constexpr Kind wrong_line{ids::wrong_output,
                                 "line {line} of {output} has \"{actual_word}\" in place of "
                                 "\"{expected_word}\"\nThe line is: {actual}\nExpected: {expected}",
                                 compare_with_task.english};
inline constexpr Kind output_ends_early{ids::wrong_output,
                                        "{output} ends where \"{expected}\" should follow",
                                        compare_with_task.english};
inline constexpr Kind output_goes_on{
    ids::wrong_output, "{output} should end before line {line}, \"{actual}\"",
    "Print messages for yourself to stderr, which is not compared."};
inline constexpr Kind wrong_byte{ids::wrong_output, "{output} is wrong, starting at byte {index}",
                                 compare_with_task.english};
inline constexpr Kind output_missing{ids::wrong_output, "the program did not write {output}",
                                     "Write it in the working directory, under exactly that name."};
inline constexpr Kind array_unwritten{
    ids::wrong_output,
    "{count} of {size} in `{output}` were never written, starting at element {index}",
    "Round the number of blocks up, give each copy's size in bytes, and copy the whole result "
    "back."};
inline constexpr Kind array_wrong{
    ids::wrong_output,
    "{count} of {size} in `{output}` are wrong: element {index} is {actual}, not {expected}",
    "Check the indexes and the bounds. New device memory may hold any values."};
inline constexpr Kind array_element_unwritten{
    ids::wrong_output, "element {index} of `{output}` was never written", array_unwritten.fix};
inline constexpr Kind array_element_wrong{
    ids::wrong_output, "element {index} of `{output}` is wrong: it is {actual}, not {expected}",
    array_wrong.fix};
inline constexpr Kind wrong_exit_status{ids::wrong_output,
                                        "the program exited with status {actual}, not {expected}",
                                        "Return that status from main."};
inline constexpr Template the_output{"the output"};
inline constexpr Template in_test{"This happened in test {test}."};
inline constexpr Template in_test_with_arguments{
    "This happened in test {test}, with the arguments {arguments}."};
inline constexpr Template in_hidden_part{
    "this happens only in a hidden test or check\n{explanation}"};
inline constexpr Template try_other_inputs{
    "Its input is not shown. Try sizes and values that the public tests do not use."};
inline constexpr Kind right_without_kernels{ids::skipped_work,
                                            "the result is the same when no kernel runs",
                                            "Compute the result in a kernel, and copy it back."};
inline constexpr Kind kernels_use_little{
    ids::skipped_work, "the kernels use almost none of the data", right_without_kernels.fix};
inline constexpr Kind copies_are_pageable{
    ids::pageable_copy, "these copies use pageable memory",
    "Use pinned memory, from cudaMallocHost or cudaHostRegister."};

inline constexpr Kind downloads_overlap{
    ids::wrong_output,
    "every download writes to the same place, so each overwrites the previous one",
    "Add the chunk's offset to the destination of this download."};
inline constexpr Template as_a_result{"As a result, {effect}."};
inline constexpr Kind uploads_repeat{
    ids::wrong_output,
    "every upload reads from the same place, so the later chunks never reach the GPU",
    "Add the chunk's offset to the source of this upload."};

inline constexpr const char* holds_only_for_small_inputs =
    "Look for a size, an offset or a limit on the grid that is right only for small inputs.";
inline constexpr Kind traced_unwritten{ids::wrong_output, "element {index} is never written",
                                       holds_only_for_small_inputs};
inline constexpr Kind traced_from_nothing{ids::wrong_output,
                                          "element {index} comes from memory that nothing wrote",
                                          holds_only_for_small_inputs};
inline constexpr Kind traced_wrong_rounds{
    ids::wrong_output, "element {index} is transformed with `rounds` = {actual}, not {expected}",
    "Launch a thread for every element, also when there are very many, and pass `rounds` "
    "unchanged."};
inline constexpr Kind traced_misplaced{
    ids::wrong_output, "element {index} comes from element {other}", holds_only_for_small_inputs};

// ---- An exercise's rules. {share} is "none of the result's 16 bytes", or "only 8 of" them.

inline constexpr Template none_of_result{"none of the result's {size}"};
inline constexpr Template part_of_result{"only {done} of the result's {size}"};
inline constexpr Template make_round_trip{
    "Upload every element, run it through `{kernel}`, and download it."};
inline constexpr Kind not_downloaded{ids::skipped_work, "{share} were downloaded", "{advice}"};
inline constexpr Kind not_from_kernel{ids::skipped_work, "{share} came from `{kernel}`",
                                      "{advice}"};
inline constexpr Kind not_uploaded{ids::skipped_work, "{share} came from uploaded data",
                                   "{advice}"};
inline constexpr Kind not_made_as_asked{ids::skipped_work, "{share} {how}", "{advice}"};
inline constexpr Kind kernel_uses_host_memory{
    ids::skipped_work,
    "this kernel uses {buffer} directly, with no copy to the device\nThat is called zero-copy. It "
    "is a good method when the data is used only once. But this exercise is about copies.",
    "Upload the data, give the kernel device memory, and download the result."};
inline constexpr Kind over_memory_budget{
    ids::memory_budget,
    "with this allocation the code has {held} of device memory, but the limit is {size} ({budget})",
    "Allocate a few small buffers and reuse them, so that data larger than the GPU works too."};

}  // namespace course::kinds
