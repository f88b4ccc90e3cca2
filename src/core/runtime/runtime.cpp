#include "core/runtime/runtime.h"

#include <algorithm>
#include <exception>
#include <utility>

namespace partialrules {
namespace {

constexpr std::chrono::milliseconds kPollInterval{100};
constexpr double kWorkWorthAThread = 1e4;

// Unwinds a thread after another has failed.
struct Stopped : std::exception {};

// How many of one hand's tasks are taken, on a cache line of its own.
struct alignas(64) Hand {
  std::atomic<std::size_t> taken{0};
};

}  // namespace

Runtime::Runtime(const std::size_t threads, const Kernels& kernels, Poll poll)
    : threads_(std::max<std::size_t>(threads, 1)),
      kernels_(&kernels),
      poll_(std::move(poll)) {}

void Runtime::check() {
  if (stopping_.load(std::memory_order_relaxed)) throw Stopped();
  if (std::this_thread::get_id() != owner_) return;
  const Clock::time_point now = Clock::now();
  if (now - last_poll_ < kPollInterval) return;
  last_poll_ = now;
  poll_(progress_);
}

void Runtime::serial_for(const std::size_t count, const Task& task) {
  for (std::size_t i = 0; i < count; ++i) {
    check();
    task(i, 0);
  }
}

void Runtime::parallel_for(const std::size_t count, const Task& task) {
  play_hands(count, 1, task);
}

void Runtime::deal_tasks(const std::size_t count, const double work,
                         const Task& task) {
  if (work < kWorkWorthAThread) {
    serial_for(count, task);
  } else {
    play_hands(count, std::min(threads_, count), task);
  }
}

void Runtime::play_hands(const std::size_t count, const std::size_t hands,
                         const Task& task) {
  const std::size_t workers = std::min(threads_, count);
  if (workers < 2 || in_loop_.exchange(true)) {
    serial_for(count, task);
    return;
  }
  std::vector<Hand> dealt(hands);
  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
      stopping_ = true;
    }
  };
  // A stronger order would hide races between tasks from ThreadSanitizer.
  const auto take = [&](const std::size_t hand) {
    return hand +
           hands * dealt[hand].taken.fetch_add(1, std::memory_order_relaxed);
  };
  const ThreadPool::Job work = [&](const std::size_t worker) {
    guarded([&] {
      for (std::size_t turn = 0; turn < hands; ++turn) {
        const std::size_t hand = (worker + turn) % hands;
        for (std::size_t i = take(hand); i < count; i = take(hand)) {
          check();
          task(i, worker);
        }
      }
    });
  };
  guarded([&] { pool_.open(workers - 1, work); });
  work(0);
  while (!pool_.close(kPollInterval)) guarded([&] { check(); });
  in_loop_ = false;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace partialrules
