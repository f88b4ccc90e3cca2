// Threads that wait between jobs, since a search runs thousands of short loops
// and starting a thread costs as much as one of them.
#ifndef PARTIALRULES_CORE_RUNTIME_THREAD_POOL_H_
#define PARTIALRULES_CORE_RUNTIME_THREAD_POOL_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace partialrules {

class ThreadPool {
 public:
  // Gets the worker's number, from 1. Must not throw.
  using Job = std::function<void(std::size_t worker)>;

  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ThreadPool(ThreadPool&&) = delete;
  ThreadPool& operator=(ThreadPool&&) = delete;

  ~ThreadPool() {
    announce([this] { leaving_ = true; });
    for (std::thread& thread : threads_) thread.join();
  }

  // Lets workers 1 to `workers` run `job`, each at most once, until close().
  void open(const std::size_t workers, const Job& job) {
    while (threads_.size() < workers) {
      threads_.emplace_back(&ThreadPool::serve, this, threads_.size() + 1);
    }
    announce([&] {
      job_ = &job;
      wanted_ = workers;
    });
  }

  // Lets no more workers in. True if those that came have finished, after
  // waiting at most `patience` for them.
  bool close(const std::chrono::milliseconds patience) {
    const auto idle = [this] { return busy_ == 0; };
    spin_until(idle);
    std::unique_lock<std::mutex> lock(mutex_);
    job_ = nullptr;
    return finished_.wait_for(lock, patience, idle);
  }

 private:
  // Waking a sleeping thread is slow too, so each first waits awake, briefly.
  // Yielding here would give a busy machine's other work a whole time slice.
  template <typename Ready>
  static void spin_until(const Ready& ready) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point end = Clock::now() + std::chrono::microseconds(300);
    while (!ready() && Clock::now() < end) {
    }
  }

  template <typename Change>
  void announce(const Change& change) {
    {
      const std::scoped_lock lock(mutex_);
      change();
      ++round_;
    }
    opened_.notify_all();
  }

  void serve(const std::size_t worker) {
    for (std::size_t seen = 0;;) {
      const auto news = [&] { return round_ != seen; };
      spin_until(news);
      std::unique_lock<std::mutex> lock(mutex_);
      opened_.wait(lock, news);
      if (leaving_) return;
      seen = round_;
      if (job_ == nullptr || worker > wanted_) continue;
      const Job& job = *job_;
      ++busy_;
      lock.unlock();
      job(worker);
      lock.lock();
      if (--busy_ == 0) finished_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable opened_;
  std::condition_variable finished_;
  // All change under the mutex. The atomic ones are also read while spinning.
  std::atomic<std::size_t> round_{0};
  std::atomic<std::size_t> busy_{0};
  const Job* job_ = nullptr;
  std::size_t wanted_ = 0;
  bool leaving_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace partialrules

#endif
