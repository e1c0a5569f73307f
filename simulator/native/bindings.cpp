// The Python module. Only simulator/ calls it, and machine.py gives errors their words.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "engine/fork.hpp"
#include "engine/taint.hpp"

namespace nb = nanobind;
using namespace rijnlab;

namespace {

template <class T, std::size_t DIMENSIONS>
using Array = nb::ndarray<T, nb::ndim<DIMENSIONS>, nb::c_contig, nb::device::cpu>;

template <class Byte>
using Placed = std::vector<std::pair<uint32_t, Array<Byte, 2>>>;

void require(bool condition, const char *message) {
    if (!condition)
        throw nb::value_error(message);
}

std::span<const uint8_t> view(const nb::bytes &bytes) {
    return {static_cast<const uint8_t *>(bytes.data()), bytes.size()};
}

template <class Container>
nb::bytes to_bytes(const Container &items) {
    return nb::bytes(items.data(), items.size() * sizeof(typename Container::value_type));
}

template <class Byte>
std::vector<Buffer<Byte>> buffers(const Placed<Byte> &placed, std::size_t traces) {
    std::vector<Buffer<Byte>> result;
    for (const auto &[address, rows] : placed) {
        require(rows.shape(0) == traces && rows.shape(1) <= RAM_BYTES,
                "a buffer needs one row for each trace, and must fit in RAM");
        result.push_back({address, uint32_t(rows.shape(1)), rows.data()});
    }
    return result;
}

// In the order of Component. Those that are left off are zero.
Terms make_terms(const std::vector<uint32_t> &weights, const std::vector<uint32_t> &delays) {
    require(weights.size() <= COMPONENT_COUNT && delays.size() <= weights.size(),
            "there are not that many components");
    Terms terms;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        require(weights[i] < 128, "a weight must be below 128");
        terms.of[i] = {weights[i], i < delays.size() ? delays[i] : 0};
    }
    return terms;
}

void make_scope(Scope *scope, const std::vector<uint32_t> &weights, std::vector<int32_t> pulse,
                std::vector<int32_t> baseline, Array<const int32_t, 1> noise, uint32_t jitter,
                int32_t highest_code, uint32_t first_sample, uint32_t samples,
                const std::vector<uint32_t> &delays, std::vector<int32_t> noise_filter) {
    require(!baseline.empty(), "the baseline needs a value for each sample of a cycle");
    require(noise_filter.size() <= Scope::MOST_NOISE_TAPS, "the noise's filter is too long");
    require(noise.size() == 0 || std::has_single_bit(noise.size()),
            "the number of noise values must be a power of two");
    require(uint64_t{first_sample} + samples + jitter < 1u << 30, "the window is too long");
    const auto samples_per_cycle = uint32_t(baseline.size());
    new (scope) Scope{make_terms(weights, delays),
                      samples_per_cycle,
                      std::move(pulse),
                      std::move(baseline),
                      {noise.data(), noise.data() + noise.size()},
                      std::move(noise_filter),
                      jitter,
                      highest_code,
                      first_sample,
                      samples};
    scope->shrink_noise();
}

Fork plan_fork(uint32_t until, uint64_t most_instructions, Array<const uint32_t, 1> traces,
               const Placed<const uint8_t> &inputs, const Placed<uint8_t> &outputs,
               Array<uint32_t, 1> cycles, Array<uint32_t, 1> instructions) {
    const std::size_t count = traces.size();
    require(cycles.size() == count && instructions.size() == count,
            "the results need one row for each trace");
    Fork fork;
    fork.until = until;
    fork.most_instructions = most_instructions;
    fork.traces = {traces.data(), count};
    fork.inputs = buffers(inputs, count);
    fork.outputs = buffers(outputs, count);
    fork.cycles = cycles.data();
    fork.instructions = instructions.data();
    return fork;
}

void fork_machine(const Machine &machine, uint32_t until, uint64_t most_instructions,
                  Array<const uint32_t, 1> traces, const Placed<const uint8_t> &inputs,
                  const Placed<uint8_t> &outputs, std::optional<Scope> scope, unsigned threads,
                  Array<uint32_t, 1> cycles, Array<uint32_t, 1> instructions,
                  Array<int16_t, 2> samples, std::optional<Array<uint32_t, 1>> changed,
                  uint32_t shortly_before_trigger) {
    require(!changed || changed->size() == RAM_BYTES / 4, "changes need a word for each of RAM");
    require(samples.shape(0) == traces.size() && samples.shape(1) == (scope ? scope->samples : 0),
            "the samples need one row for each trace");
    Fork fork = plan_fork(until, most_instructions, traces, inputs, outputs, cycles, instructions);
    fork.scope = std::move(scope);
    fork.shortly_before_trigger = shortly_before_trigger;
    fork.threads = threads;
    fork.samples = samples.data();
    if (changed)
        fork.changed = {changed->data(), changed->size()};
    const nb::gil_scoped_release released;
    run_fork(machine, fork);
}

// With no transfers wanted, it lists those of its one trace. Otherwise it returns their sums, once
// for each thread.
nb::bytes watch_machine(const Machine &machine, uint32_t until, uint64_t most_instructions,
                        Array<const uint32_t, 1> traces, const Placed<const uint8_t> &inputs,
                        const Placed<uint8_t> &outputs, Array<const uint32_t, 2> transfers,
                        unsigned threads, Array<uint32_t, 1> cycles,
                        Array<uint32_t, 1> instructions, const std::vector<uint32_t> &weights) {
    const std::span wanted(reinterpret_cast<const Transfer *>(transfers.data()),
                           transfers.shape(0));
    require(transfers.shape(1) == sizeof(Transfer) / 4 &&
                std::ranges::is_sorted(wanted, {}, &Transfer::cycle) &&
                (wanted.empty() || wanted.back().cycle < 1u << 30),
            "transfers are rows as a watch lists them, in order of cycle");
    require(!wanted.empty() || traces.size() == 1, "transfers are listed for one trace at a time");
    Fork fork = plan_fork(until, most_instructions, traces, inputs, outputs, cycles, instructions);
    fork.threads = std::max(threads, 1u);
    std::vector<Watcher> watchers(fork.threads, Watcher(wanted));
    fork.watchers = watchers;
    fork.watched |= make_terms(weights, {}).places_in_use();
    {
        const nb::gil_scoped_release released;
        run_fork(machine, fork);
    }
    std::vector<BitSums> sums;
    for (const Watcher &watcher : watchers)
        sums.insert(sums.end(), watcher.sums.begin(), watcher.sums.end());
    return wanted.empty() ? to_bytes(watchers[0].listed) : to_bytes(sums);
}

void bind_tracker(nb::module_ &module) {
    nb::class_<Tracker>(module, "Tracker")
        .def(nb::init<const Machine &>())
        .def("run",
             [](Tracker &tracker, Machine &machine, uint32_t until, uint64_t most_instructions,
                uint32_t first, uint32_t stop) {
                 return to_bytes(tracker.run(machine, until, most_instructions, first, stop));
             })
        .def("mark",
             [](Tracker &tracker, uint32_t address, nb::bytes bits, uint8_t sources) {
                 require_ram(tracker.shadow.chip, address, bits.size());
                 for (const uint8_t byte : view(bits))
                     tracker.shadow.set_memory(address++, 1, {byte, sources});
             })
        .def("mark_register",
             [](Tracker &tracker, uint8_t index, uint32_t bits, uint8_t sources) {
                 require(index <= Machine::APSR, "there is no such register");
                 const Taint taint = Taint{bits, sources}.at(bits);
                 index == Machine::APSR ? tracker.shadow.set_apsr(taint, 3)
                                        : tracker.shadow.set_register(index, taint);
             })
        .def("bits",
             [](const Tracker &tracker, uint32_t address, uint32_t bytes) {
                 require_ram(tracker.shadow.chip, address, bytes);
                 std::string bits;
                 for (uint32_t i = 0; i < bytes; ++i)
                     bits.push_back(char(tracker.shadow.of_memory(address + i, 1).bits));
                 return to_bytes(bits);
             })
        .def("sources",
             [](const Tracker &tracker, uint32_t address, uint32_t bytes) {
                 require_ram(tracker.shadow.chip, address, bytes);
                 uint32_t sources = 0;
                 for (uint32_t i = 0; i < bytes; ++i)
                     sources |= tracker.shadow.of_memory(address + i, 1).sources;
                 return sources;
             })
        .def("register_sources",
             [](const Tracker &tracker, uint8_t index) {
                 require(index < Machine::APSR, "there is no such register");
                 return uint32_t{tracker.shadow.of_register(index).sources};
             })
        .def("register_bits", [](const Tracker &tracker, uint8_t index) {
            require(index <= Machine::APSR, "there is no such register");
            const Shadow &shadow = tracker.shadow;
            return (index == Machine::APSR ? shadow.of_apsr() : shadow.of_register(index)).bits;
        });
}

// The reason for stopping, and five 32-bit words for each instruction logged.
nb::tuple run_machine(Machine &machine, uint32_t until, uint64_t most_instructions, bool logs) {
    constexpr const char *REASONS[] = {"address", "idle", "limit"};
    std::vector<Executed> log;
    Stop stop;
    {
        const nb::gil_scoped_release released;
        stop = machine.run(until, most_instructions, logs ? &log : nullptr);
    }
    return nb::make_tuple(REASONS[int(stop)], to_bytes(log));
}

nb::list take_pulses(Machine &machine) {
    nb::list pulses;
    for (const Pulse &pulse : machine.take_pulses())
        pulses.append(nb::make_tuple(pulse.trace, pulse.rose_at, pulse.cycles, pulse.instructions,
                                     to_bytes(pulse.samples)));
    return pulses;
}

void translate_fault(const std::exception_ptr &thrown, void *type) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Fault &fault) {
        const nb::tuple details =
            nb::make_tuple(fault.cause.c_str(), fault.touched, fault.pc, fault.trace);
        PyErr_SetObject(static_cast<PyObject *>(type), details.ptr());
    }
}

bool has_avx2() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

} // namespace

NB_MODULE(RIJNLAB_MODULE, module) {
    PyObject *fault = PyErr_NewException("rijnlab.simulator.Fault", nullptr, nullptr);
    module.attr("Fault") = nb::handle(fault);
    nb::register_exception_translator(translate_fault, fault);

    module.def("has_avx2", has_avx2);
    module.def("is_supported", [](uint16_t first, uint16_t second) {
        return decode(first, second).op < Op::Breakpoint;
    });

    bind_tracker(module);
    nb::class_<Scope>(module, "Scope")
        .def("__init__", make_scope, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg(), nb::arg("delays") = nb::tuple(),
             nb::arg("noise_filter") = nb::tuple());

    nb::class_<Machine>(module, "Machine")
        .def("__init__", [](Machine *machine, nb::bytes image, uint64_t seed,
                            uint8_t chip) { new (machine) Machine(view(image), seed, Chip(chip)); })
        .def("copy", [](const Machine &machine) { return new Machine(machine); })
        .def("run", run_machine)
        .def("fork", fork_machine, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().noconvert(), nb::arg().none(), nb::arg(), nb::arg().noconvert(),
             nb::arg().noconvert(), nb::arg().noconvert(),
             nb::arg("changed").noconvert() = nb::none(),
             nb::arg("shortly_before_trigger") = NOWHERE)
        .def("watch", watch_machine, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().noconvert(), nb::arg(), nb::arg(), nb::arg().noconvert(),
             nb::arg().noconvert(), nb::arg("weights") = nb::tuple())
        .def("read", [](Machine &m, uint32_t address,
                        uint32_t bytes) { return to_bytes(m.read(address, bytes)); })
        .def("write",
             [](Machine &m, uint32_t address, nb::bytes bytes) { m.write(address, view(bytes)); })
        .def("read_register", &Machine::read_register)
        .def("read_counter", &Machine::read_counter)
        .def("write_register", &Machine::write_register)
        .def("attach", &Machine::attach, nb::arg().none())
        .def("take_pulses", take_pulses)
        .def("send",
             [](Machine &m, nb::bytes bytes) {
                 m.core().peripherals.send({bytes.c_str(), bytes.size()});
             })
        .def("receive",
             [](Machine &m) { return to_bytes(m.core().peripherals.take_transmitted()); })
        .def("set_trace",
             [](Machine &m, uint32_t trace) {
                 m.core().trace[0] = trace;
                 m.core().rng_draws = 0;
             })
        .def("follow_trace_index",
             [](Machine &m, uint32_t pc, uint32_t address) {
                 require_ram(m.chip(), address, 4);
                 m.core().index_pc = pc;
                 m.core().index_address = address;
             })
        .def("ignore_rule", [](Machine &m, uint8_t rule) { m.core().ignored = Rule(rule); })
        .def(
            "set_rng_health",
            [](Machine &m, uint8_t health) { m.core().peripherals.rng_health = RngHealth(health); })
        .def_prop_ro("cycles", [](const Machine &m) { return m.core().now; })
        .def_prop_ro("instructions", [](const Machine &m) { return m.core().instructions; })
        .def_prop_ro("rng_draws", [](const Machine &m) { return m.core().rng_draws; })
        .def_prop_ro("core_hertz",
                     [](const Machine &m) { return m.core().peripherals.core_hertz(); })
        .def_prop_ro("baud_rate",
                     [](const Machine &m) { return m.core().peripherals.baud_rate(); });
}
