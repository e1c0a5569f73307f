#include "engine/fork.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "engine/run.hpp"
#include "leakage/following.hpp"

namespace rijnlab {
namespace {

// Fewer lanes than this run faster one at a time.
constexpr int FEWEST_LANES = 5;
// While power is recorded, lanes stop this often to see whether the window has passed.
constexpr uint64_t INSTRUCTIONS_BETWEEN_LOOKS = 256;

class Worker {
public:
    Worker(const Machine &snapshot, const Fork &fork, std::size_t thread)
        : fork_(fork), ram_(Ram::forked(snapshot.ram_words())),
          start_(std::make_unique<Core<WIDE>>(copy_lane<WIDE>(snapshot.core(), 0))),
          limit_(start_->instructions + fork.most_instructions) {
        if (fork.scope)
            activity_ = fork.scope->activity(WIDE);
        if (!fork.watchers.empty()) {
            activity_.watcher = &fork.watchers[thread];
            activity_.in_use = fork.watched;
        }
        start_->ram = &ram_;
        start_->activity = fork.scope || activity_.watcher ? &activity_ : nullptr;
        start_->followed = activity_.in_use;
        start_->waiting = &waiting_;
        start_->pulse_cycles = splat<WIDE>(0);
        start_->pulse_instructions = 0;
        changed_.resize(fork.changed.size());
    }

    void run_group(std::size_t first) {
        first_ = first;
        const int count = int(std::min<std::size_t>(WIDE, fork_.traces.size() - first));
        Lanes<WIDE> traces{};
        std::copy_n(&fork_.traces[first], count, traces.lane);
        if (dozes_) {
            try {
                run_lanes(traces, count);
            } catch (const Fault &) { // the hint was wrong, or the same fault comes again
                dozes_ = false;
                activity_.clear();
            }
        }
        if (!dozes_)
            run_lanes(traces, count);
        if (fork_.scope) {
            fork_.scope->digitise(activity_, start_->seed, traces, count,
                                  fork_.samples + first * fork_.scope->samples);
            activity_.clear();
        }
        if (!changed_.empty())
            ram_.note_changes(changed_);
    }

    void report_changes() const {
        for (std::size_t word = 0; word < changed_.size(); ++word)
            fork_.changed[word] |= changed_[word];
    }

private:
    void run_lanes(const Lanes<WIDE> &traces, int count) {
        Lanes<WIDE> used{};
        ram_.discard_writes();
        for (int lane = 0; lane < count; ++lane) {
            used[lane] = ~0u;
            write_inputs(lane);
        }
        waiting_.assign(1, *start_);
        waiting_.back().trace = traces;
        waiting_.back().keep_only(used);
        if (dozes_)
            doze(waiting_.back());
        while (!waiting_.empty()) {
            Core<WIDE> core = std::move(waiting_.back());
            waiting_.pop_back();
            finish(core);
        }
    }

    template <int W>
    void advance(Core<W> &core) {
        if (core.following == Following::Dozing) {
            run(core, fork_.shortly_before_trigger, limit_);
            if (core.pc == fork_.shortly_before_trigger && core.stage == Stage::Fetch)
                wake(core, activity_);
        } else if (core.following == Following::Waking) {
            run(core, fork_.until, core.instructions + 1);
        } else if (fork_.scope && core.activity) {
            run(core, fork_.until,
                std::min(limit_, core.instructions + INSTRUCTIONS_BETWEEN_LOOKS));
            stop_recording_if_past(core);
        } else {
            run(core, fork_.until, limit_);
        }
        if (core.following != Following::Fully && (core.trigger || core.pulses))
            throw Fault{"the trigger rose before all latches were known", {}};
        if (core.following == Following::Waking)
            record_if_awake(core);
    }

    template <int W>
    void finish(Core<W> &core) {
        while (core.pc != fork_.until || core.stage != Stage::Fetch) {
            if (core.instructions >= limit_ || core.peripherals.waits_for_input())
                throw Fault{"the run does not end (an endless loop?)",
                            {},
                            core.pc,
                            core.trace[core.leader()]};
            if constexpr (W > 1)
                if (core.active_count < FEWEST_LANES && !activity_.watcher)
                    return finish_singly(core);
            advance(core);
        }
        for (int i = 0; i < W; ++i)
            if (core.active[i]) {
                const int lane = core.first_lane + i;
                fork_.cycles[first_ + lane] = core.pulse_cycles[i];
                fork_.instructions[first_ + lane] = uint32_t(core.pulse_instructions);
                read_outputs(lane);
            }
    }

    void finish_singly(const Core<WIDE> &core) {
        for (int lane = 0; lane < WIDE; ++lane)
            if (core.active[lane]) {
                Core<1> single = copy_lane<1>(core, lane);
                finish(single);
            }
    }

    void write_inputs(int lane) {
        for (const auto &input : fork_.inputs) {
            const uint8_t *row = &input.rows[(first_ + lane) * input.bytes];
            uint32_t i = 0;
            for (; input.address % 4 == 0 && i + 4 <= input.bytes; i += 4)
                ram_.writable_row(input.address + i)[lane] =
                    row[i] | row[i + 1] << 8 | row[i + 2] << 16 | uint32_t{row[i + 3]} << 24;
            for (; i < input.bytes; ++i)
                ram_.write_byte(input.address + i, lane, row[i]);
        }
    }

    void read_outputs(int lane) {
        for (const auto &output : fork_.outputs)
            for (uint32_t i = 0; i < output.bytes; ++i)
                output.rows[(first_ + lane) * output.bytes + i] =
                    ram_.read_byte(output.address + i, lane);
    }

    const Fork &fork_;
    Ram ram_;
    Activity activity_;
    std::unique_ptr<Core<WIDE>> start_;
    std::vector<Core<WIDE>> waiting_;
    std::vector<uint32_t> changed_;
    uint64_t limit_;
    std::size_t first_ = 0;
    bool dozes_ = fork_.scope && fork_.shortly_before_trigger != NOWHERE;
};

} // namespace

void run_fork(const Machine &snapshot, const Fork &fork) {
    for (const auto &input : fork.inputs)
        require_ram(snapshot.chip(), input.address, input.bytes);
    for (const auto &output : fork.outputs)
        require_ram(snapshot.chip(), output.address, output.bytes);

    const std::size_t groups = (fork.traces.size() + WIDE - 1) / WIDE;
    std::atomic<std::size_t> next = 0;
    std::mutex outcome_lock;
    std::size_t failed_group = groups;
    std::exception_ptr failure;
    const auto work = [&](std::size_t thread) {
        std::size_t group = 0;
        try {
            Worker worker(snapshot, fork, thread);
            while ((group = next++) < groups)
                worker.run_group(group * WIDE);
            const std::lock_guard lock(outcome_lock);
            worker.report_changes();
        } catch (...) {
            next = groups;
            const std::lock_guard lock(outcome_lock);
            if (!failure || group < failed_group)
                failed_group = group, failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t i = 1; i < std::min<std::size_t>(fork.threads, groups); ++i)
            threads.emplace_back(work, i);
        work(0);
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace rijnlab
