// Threads, interrupts and progress for one call into the core. Threads live
// only as long as that call, so a forked process inherits none.
#ifndef PARTIALRULES_CORE_RUNTIME_RUNTIME_H_
#define PARTIALRULES_CORE_RUNTIME_RUNTIME_H_

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

#include "core/runtime/kernels.h"
#include "core/runtime/thread_pool.h"

namespace partialrules {

class Runtime {
 public:
  // Gets the share of the work done, on the calling thread only, a few times a
  // second. It stops the work by throwing.
  using Poll = std::function<void(double)>;
  using Task = std::function<void(std::size_t task, std::size_t worker)>;

  static constexpr double kMuchWork = 1e9;

  Runtime(std::size_t threads, const Kernels& kernels, Poll poll);

  std::size_t threads() const { return threads_; }
  const Kernels& kernels() const { return *kernels_; }
  void set_progress(const double done) { progress_ = done; }

  // Throws once the work should stop. Any thread may call it, and long loops
  // must, at least every few milliseconds.
  void check();

  // Runs tasks 0 to count - 1, each once, on workers numbered below threads().
  // Tasks start in ascending order. A loop inside another stays on its thread,
  // as worker 0. The first exception is rethrown after all workers have
  // stopped.
  void parallel_for(std::size_t count, const Task& task);

  // The same in no order. Tasks are dealt like cards, and a worker who runs out
  // helps the others, so loops over the same data mostly find it in the same
  // core's cache. One thread does all if `work`, in simple steps, is too little
  // to repay waking another.
  void deal_tasks(std::size_t count, double work, const Task& task);

 private:
  using Clock = std::chrono::steady_clock;

  void serial_for(std::size_t count, const Task& task);
  // Task i is in hand i % `hands`, and each worker starts on its own hand.
  void play_hands(std::size_t count, std::size_t hands, const Task& task);

  std::size_t threads_;
  const Kernels* kernels_;
  Poll poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point last_poll_ = Clock::now();
  std::atomic<double> progress_{0};
  std::atomic<bool> stopping_{false};
  std::atomic<bool> in_loop_{false};
  ThreadPool pool_;
};

// Calls check() about once a million simple steps, for one thread's loop whose
// turns may be too short to read the clock in each.
class PacedCheck {
 public:
  explicit PacedCheck(Runtime& runtime) : runtime_(&runtime) {}

  void after(const std::size_t steps) {
    steps_ += steps;
    if (steps_ < kStepsPerCheck) return;
    steps_ = 0;
    runtime_->check();
  }

 private:
  static constexpr std::size_t kStepsPerCheck = 1000000;

  Runtime* runtime_;
  std::size_t steps_ = 0;
};

}  // namespace partialrules

#endif
