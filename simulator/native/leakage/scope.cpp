#include "leakage/scope.hpp"

#include <cstring>
#include <utility>

#include "engine/random.hpp"

namespace rijnlab {
namespace {

constexpr int TILE = 64; // samples digitised before they are turned from rows into traces

int64_t floor_divided(int64_t a, int64_t b) { return a / b - (a % b < 0); }

// tile[sample][lane] becomes turned[lane][sample].
template <int W>
void transpose(const int16_t (&tile)[TILE][W], int16_t (&turned)[W][TILE]) {
#ifdef __AVX2__
    if constexpr (W % 8 == 0) {
        for (int sample = 0; sample < TILE; sample += 8)
            for (int lane = 0; lane < W; lane += 8) {
                __m128i rows[8], mixed[8];
                for (int i = 0; i < 8; ++i)
                    rows[i] =
                        _mm_loadu_si128(reinterpret_cast<const __m128i *>(&tile[sample + i][lane]));
                // Three perfect shuffles transpose an 8 by 8 block.
                for (int pass = 0; pass < 3; ++pass) {
                    for (int i = 0; i < 4; ++i) {
                        mixed[2 * i] = _mm_unpacklo_epi16(rows[i], rows[i + 4]);
                        mixed[2 * i + 1] = _mm_unpackhi_epi16(rows[i], rows[i + 4]);
                    }
                    std::copy_n(mixed, 8, rows);
                }
                for (int i = 0; i < 8; ++i)
                    _mm_storeu_si128(reinterpret_cast<__m128i *>(&turned[lane + i][sample]),
                                     rows[i]);
            }
        return;
    }
#endif
    for (int sample = 0; sample < TILE; ++sample)
        for (int lane = 0; lane < W; ++lane)
            turned[lane][sample] = tile[sample][lane];
}

// Taps that one pass over the lanes takes: all that a model has at one sample a cycle.
constexpr uint32_t PULSE_TAPS = 3, NOISE_TAPS = 4;

// Rows of lanes, each with its factor. A tap that is not needed has the factor zero.
template <class Value, uint32_t COUNT>
struct Taps {
    const Value *rows[COUNT];
    uint32_t factors[COUNT];

    RIJNLAB_INLINE uint32_t sum(int lane) const {
        uint32_t total = 0;
        for (uint32_t tap = 0; tap < COUNT; ++tap)
            total += rows[tap][lane] * factors[tap];
        return total;
    }
};

// Noise for consecutive samples. It depends on a sample's distance from the trigger, so a window
// holds the same codes as that part of a whole trace.
template <int W>
class Noise {
public:
    Noise(const Scope &scope, uint64_t seed, const Lanes<W> &traces, int64_t first_sample)
        : scope_(scope), length_(uint32_t(std::max<std::size_t>(scope.noise_filter.size(), 1))) {
        for (int i = 0; i < W; ++i) {
            const uint64_t key = stream_key(seed, Stream::Noise, traces[i]);
            key_low_[i] = uint32_t(key);
            key_high_[i] = uint32_t(key >> 32);
        }
        std::copy(scope.noise_filter.begin(), scope.noise_filter.end(), filter_);
#ifdef __AVX2__
        const auto is_short = [](int32_t tap) { return tap == int16_t(tap); };
        in_pairs_ = W % 8 == 0 && length_ > NOISE_TAPS && !scope.noise_sizes.empty() &&
                    std::ranges::all_of(scope.noise_filter, is_short);
        for (uint32_t pair = 0; pair < PAIRS; ++pair)
            pair_factors_[pair] =
                _mm256_set1_epi32(int((filter_[2 * pair] & 0xFFFF) | filter_[2 * pair + 1] << 16));
#endif
        for (uint32_t back = length_ - 1; back > 0; --back)
            draw(uint32_t(first_sample) - back);
    }

    uint32_t length() const { return length_; }

    RIJNLAB_INLINE Taps<uint32_t, NOISE_TAPS> taps(uint32_t sample, uint32_t first) const {
        Taps<uint32_t, NOISE_TAPS> taps;
        for (uint32_t tap = 0; tap < NOISE_TAPS; ++tap) {
            taps.rows[tap] = drawn_[(sample - first - tap) % Scope::MOST_NOISE_TAPS].lane;
            taps.factors[tap] = filter_[first + tap];
        }
        return taps;
    }

    // A long filter over small values takes two taps in each multiplication. False for any other.
    // All lanes must still be at one level.
    RIJNLAB_INLINE bool add_in_pairs([[maybe_unused]] uint32_t sample,
                                     [[maybe_unused]] Lanes<W> &level) const {
#ifdef __AVX2__
        if constexpr (W % 8 == 0)
            if (in_pairs_) {
                const __m256i *rows[PAIRS], start = _mm256_set1_epi32(int(level[0]));
                for (uint32_t pair = 0; pair < PAIRS; ++pair)
                    rows[pair] = vectors_of(sample - 2 * pair);
#pragma GCC unroll 1 // or the products are all made first, and spill
                for (int i = 0; i < W / 8; ++i) {
                    __m256i sum = start;
                    for (uint32_t pair = 0; pair < PAIRS; ++pair)
                        sum = _mm256_add_epi32(
                            sum, _mm256_madd_epi16(rows[pair][i], pair_factors_[pair]));
                    reinterpret_cast<__m256i *>(level.lane)[i] = sum;
                }
                return true;
            }
#endif
        return false;
    }

    RIJNLAB_INLINE void draw(uint32_t sample) {
        if (scope_.noise.empty())
            return;
        const uint32_t position = mix32(sample), last = uint32_t(scope_.noise.size() - 1);
        const Lanes<W> chosen = each(
            [=](uint32_t low, uint32_t high) { return mix32(mix32(position ^ low) + high) & last; },
            key_low_, key_high_);
        Lanes<W> &drawn = drawn_[sample % Scope::MOST_NOISE_TAPS];
#ifdef __AVX2__
        if constexpr (W % 8 == 0)
            if (!scope_.noise_sizes.empty())
                return look_up_sizes(chosen, last, vectors_of(sample - 1), drawn);
#endif
        const int32_t *values = scope_.noise.data();
        drawn = each([values](uint32_t at) { return values[at]; }, chosen);
    }

private:
#ifdef __AVX2__
    // A byte at a time, which is faster than a gather, or than taking each index out of its vector.
    RIJNLAB_INLINE void look_up_sizes(const Lanes<W> &chosen, uint32_t last, const __m256i *before,
                                      Lanes<W> &drawn) {
        const uint8_t *sizes = scope_.noise_sizes.data();
        const volatile uint32_t *index = chosen.lane;
        for (int i = 0; i < W; i += 8) {
            const __m128i found = [&]<int... BYTE>(std::integer_sequence<int, BYTE...>) {
                __m128i bytes = _mm_setzero_si128();
                ((bytes = _mm_insert_epi8(bytes, sizes[index[i + BYTE]], BYTE)), ...);
                return bytes;
            }(std::make_integer_sequence<int, 8>{});
            const auto at = _mm256_load_si256(reinterpret_cast<const __m256i *>(chosen.lane + i));
            const __m256i sign =
                _mm256_sub_epi32(_mm256_add_epi32(at, at), _mm256_set1_epi32(int(last)));
            __m256i values = _mm256_sign_epi32(_mm256_cvtepu8_epi32(found), sign);
            if (in_pairs_)
                values = _mm256_blend_epi16(values, _mm256_slli_epi32(before[i / 8], 16), 0xAA);
            _mm256_store_si256(reinterpret_cast<__m256i *>(drawn.lane + i), values);
        }
    }

    const __m256i *vectors_of(uint32_t sample) const {
        return reinterpret_cast<const __m256i *>(drawn_[sample % Scope::MOST_NOISE_TAPS].lane);
    }

    static constexpr uint32_t PAIRS = Scope::MOST_NOISE_TAPS / 2;
    __m256i pair_factors_[PAIRS];
    bool in_pairs_; // then the high half of each drawn word holds the value before it
#endif

    const Scope &scope_;
    uint32_t length_, filter_[Scope::MOST_NOISE_TAPS] = {1};
    Lanes<W> key_low_, key_high_, drawn_[Scope::MOST_NOISE_TAPS] = {};
};

// One sample of every lane.
template <int W>
RIJNLAB_INLINE void digitise_row(const Scope &scope, const uint16_t *row, uint32_t phase,
                                 uint32_t sample, Noise<W> &noise, int16_t *codes) {
    const auto pulse_from = [&](uint32_t first) {
        Taps<uint16_t, PULSE_TAPS> taps;
        for (uint32_t tap = 0; tap < PULSE_TAPS; ++tap) {
            const std::size_t back = first + tap, at = phase + back * scope.samples_per_cycle;
            const bool is_used = at < scope.pulse.size();
            taps.rows[tap] = is_used ? row - W * back : row;
            taps.factors[tap] = is_used ? uint32_t(scope.pulse[at]) : 0;
        }
        return taps;
    };
    Lanes<W> level = splat<W>(uint32_t(scope.baseline[phase]) + (1u << (Scope::FRACTION_BITS - 1)));
    const auto add = [&level](const auto taps) {
        RIJNLAB_INDEPENDENT_LANES
        for (int i = 0; i < W; ++i)
            level[i] += taps.sum(i);
    };
    const auto quantise = [&](const auto... last) {
        const int32_t highest = scope.highest_code;
        RIJNLAB_INDEPENDENT_LANES
        for (int i = 0; i < W; ++i) {
            const auto code = int32_t((level[i] + ... + last.sum(i))) >> Scope::FRACTION_BITS;
            codes[i] = int16_t(std::min(std::max(code, 0), highest));
        }
    };
    noise.draw(sample);
    const bool has_noise = noise.add_in_pairs(sample, level);
    for (uint32_t first = PULSE_TAPS; phase + first * scope.samples_per_cycle < scope.pulse.size();
         first += PULSE_TAPS)
        add(pulse_from(first));
    if (has_noise)
        return quantise(pulse_from(0));
    for (uint32_t first = NOISE_TAPS; first < noise.length(); first += NOISE_TAPS)
        add(noise.taps(sample, first));
    quantise(pulse_from(0), noise.taps(sample, 0));
}

} // namespace

void Scope::shrink_noise() {
    const auto middle = noise.begin() + std::ptrdiff_t(noise.size() / 2);
    if (noise.size() < 2 ||
        !std::all_of(noise.begin(), middle, [](int32_t x) { return -256 < x && x <= 0; }) ||
        !std::all_of(middle, noise.end(), [](int32_t x) { return 0 <= x && x < 256; }))
        return;
    noise_sizes.resize(noise.size());
    std::transform(noise.begin(), noise.end(), noise_sizes.begin(),
                   [](int32_t x) { return uint8_t(std::abs(x)); });
}

Activity Scope::activity(uint32_t stride) const {
    const int64_t earliest = int64_t{first_sample} - jitter - int64_t(pulse.size());
    const int64_t latest = int64_t{first_sample} + samples + jitter;
    Activity activity;
    activity.terms = terms;
    activity.in_use = terms.places_in_use();
    activity.delayed = terms.places_delayed();
    activity.stride = stride;
    activity.first = int32_t(floor_divided(earliest, samples_per_cycle));
    activity.cycles = uint32_t(latest / samples_per_cycle + 1 - activity.first);
    activity.clear();
    return activity;
}

template <int W>
void Scope::digitise(const Activity &activity, uint64_t seed, const Lanes<W> &traces, int count,
                     int16_t *out) const {
    Lanes<W> delay;
    for (int i = 0; i < W; ++i)
        delay[i] = random_word(stream_key(seed, Stream::Jitter, traces[i]), 0) % (2 * jitter + 1);
    // Lane i keeps samples delay[i] to delay[i] + samples of this longer stretch.
    const int64_t stretch = int64_t{samples} + 2 * jitter, origin = int64_t{first_sample} - jitter;
    Noise<W> noise(*this, seed, traces, origin);
    const int64_t cycle = floor_divided(origin, samples_per_cycle);
    const uint16_t *row = activity.rows() + (cycle - activity.first) * W;
    auto phase = uint32_t(origin - cycle * samples_per_cycle);
    alignas(64) int16_t tile[TILE][W] = {}, turned[W][TILE];
    for (int64_t start = 0; start < stretch; start += TILE) {
        const int64_t stop = std::min(start + TILE, stretch);
        for (int64_t at = start; at < stop; ++at) {
            digitise_row(*this, row, phase, uint32_t(origin + at), noise, tile[at - start]);
            // The traces lie far apart, so the processor cannot foresee where this tile will go.
            if (const int64_t lane = at - start; lane < count && start + TILE <= samples)
                for (int line = 0; line < TILE; line += 32)
                    __builtin_prefetch(out + lane * samples + start + line + 31, 1);
            if (++phase == samples_per_cycle)
                phase = 0, row += W;
        }
        transpose(tile, turned);
        for (int i = 0; i < std::min(count, W); ++i) {
            const int64_t from = std::max<int64_t>(start, delay[i]);
            const int64_t to = std::min(stop, int64_t{delay[i]} + samples);
            if (from >= to)
                continue;
            int16_t *trace = out + std::size_t(i) * samples + (from - delay[i]);
            if (to - from == TILE) // a fixed size needs no call
                std::memcpy(trace, turned[i], sizeof turned[i]);
            else
                std::copy_n(turned[i] + (from - start), to - from, trace);
        }
    }
}

template void Scope::digitise(const Activity &, uint64_t, const Lanes<1> &, int, int16_t *) const;
template void Scope::digitise(const Activity &, uint64_t, const Lanes<WIDE> &, int,
                              int16_t *) const;

} // namespace rijnlab
