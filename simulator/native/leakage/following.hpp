// Following the buses and latches takes half of a run's time. A fork spares that wherever it can
// change no sample: long before the trigger, and after the window.
#pragma once

#include "leakage/activity.hpp"

namespace rijnlab {

constexpr Stamp stale_stamp(uint32_t place) { return ~Stamp{0} - place; }

// Only flash's latch may keep a value from this stretch until the trigger.
template <int W>
void doze(Core<W> &core) {
    core.following = Following::Dozing;
    core.followed &= places(FLASH_LATCH);
    core.activity = nullptr;
    core.away = 0;
}

// From here on, each place that keeps its value must get a new one before the trigger.
template <int W>
void wake(Core<W> &core, Activity &activity) {
    core.following = Following::Waking;
    core.followed = ~PlaceSet{0};
    core.activity = &activity;
    core.away = 0;
    for (uint32_t place = 0; place < FLASH_LATCH; ++place)
        core.stamp[place] = stale_stamp(place);
    core.stored_address_stamp = stale_stamp(RAM_ADDRESS);
}

template <int W>
void record_if_awake(Core<W> &core) {
    for (uint32_t place = 0; place < FLASH_LATCH; ++place)
        if (core.stamp[place] == stale_stamp(place))
            return;
    if (core.stored_address_stamp == stale_stamp(RAM_ADDRESS))
        return;
    core.following = Following::Fully;
    core.followed = core.activity->in_use;
    if constexpr (W > 1)
        core.away &= core.followed;
}

// The rest of a call still decides its output and its length.
template <int W>
void stop_recording_if_past(Core<W> &core) {
    constexpr int64_t MARGIN = 16; // cycles; an event may be counted a little before `now`
    if (!core.trigger || core.stage != Stage::Fetch)
        return;
    const int64_t end = int64_t{core.activity->first} + core.activity->cycles + MARGIN;
    const Lanes<W> time = core.time();
    for (int i = 0; i < W; ++i)
        if (core.active[i] && time[i] - core.rose_at[i] < end)
            return;
    before_waiting(core);
    core.activity = nullptr;
    core.followed = core.away = 0;
}

} // namespace rijnlab
