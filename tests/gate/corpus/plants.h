/* Planted leaks, each beside a sound twin that does the same job. test_corpus.py calls them from
 * the encryption of a constant-time cipher, or from the place that a plant's name starts with. */
#include <stdint.h>
#include <string.h>

#define UNUSED __attribute__((unused))
/* `key` is the first round keys, or in a key schedule the key. */
#define PLANT(name)                                                                                \
    UNUSED static void name(uint8_t *out UNUSED, const uint8_t *in UNUSED,                         \
                            const uint8_t *key UNUSED)

static volatile uint32_t sink;
static volatile uint8_t ram[256];
static const uint8_t in_flash[256] = {1, 2, 3};
#define table ((const volatile uint8_t *)in_flash)
UNUSED static uint8_t buffer[32];

/* Hides a value from the optimiser, which would otherwise see a mask for the choice that it is. */
static inline uint32_t opaque(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

static inline uint32_t mask_if_equal(uint32_t a, uint32_t b) {
    return opaque(-(uint32_t)(opaque((a ^ b) - 1) >> 31));
}

static inline uint32_t word(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Branches. */

PLANT(key_bit_leak) {
    if (key[0] & 1)
        sink = sink * sink;
}
PLANT(key_bit_twin) { sink = sink * sink & opaque(-(key[0] & 1u)); }

/* Both arms take the same time, so no count of cycles need show it. */
PLANT(balanced_leak) {
    __asm__ volatile("cmp %0, #128\n bhs 1f\n nop\n b 2f\n1: nop\n nop\n2:" : : "r"(key[1]) : "cc");
}
PLANT(balanced_twin) {
    uint32_t value = key[1];
    __asm__ volatile("cmp %0, #128\n ite hs\n movhs %0, #1\n movlo %0, #2" : "+r"(value) : : "cc");
}

/* One key in 2^32, as with a carry that is fixed up only when it happens. */
PLANT(rare_value_leak) {
    if (word(key) == 0x5EC2E7A1)
        sink = 1;
}
PLANT(rare_value_twin) { sink = mask_if_equal(word(key) >> 1, 0x2F6173D0); }

/* Doubling in GF(2^8), as in Koeune and Quisquater's attack on Rijndael. */
PLANT(xtime_leak) {
    sink = (in[0] ^ key[0]) << 1;
    if (sink & 0x100)
        sink ^= 0x11B;
}
PLANT(xtime_twin) {
    sink = (in[0] ^ key[0]) << 1;
    sink ^= 0x11B & opaque(-(sink >> 8));
}

/* A loop that skips leading zeros, as in Minerva and TPM-Fail. */
PLANT(bit_length_leak) {
    for (uint32_t rest = key[2]; rest; rest >>= 1)
        sink = rest;
}
PLANT(bit_length_twin) {
    for (unsigned bit = 0; bit < 8; bit++)
        sink = key[2] >> bit;
}

PLANT(early_exit_leak) {
    unsigned same = 0;
    while (same < 16 && in[same] == key[same])
        same++;
    sink = same == 16;
}
PLANT(early_exit_twin) {
    uint32_t difference = 0;
    for (unsigned i = 0; i < 16; i++)
        difference = opaque(difference | (in[i] ^ key[i]));
    sink = mask_if_equal(difference, 0);
}

PLANT(jump_table_leak) {
    switch (key[3] & 7) {
    case 0: sink += 3; break;
    case 1: sink ^= 5; break;
    case 2: sink *= 7; break;
    case 3: sink <<= 1; break;
    case 4: sink |= 9; break;
    case 5: sink -= 11; break;
    case 6: sink &= 13; break;
    default: sink >>= 2;
    }
}
PLANT(jump_table_twin) {
    for (unsigned i = 0; i < 8; i++)
        sink ^= (sink + i) & mask_if_equal(key[3] & 7, i);
}

UNUSED static void one(void) { sink = 1; }
UNUSED static void two(void) { sink = 2; }
PLANT(indirect_call_leak) {
    uint32_t choice = opaque(-(key[4] & 1u));
    ((void (*)(void))(((uintptr_t)one & choice) | ((uintptr_t)two & ~choice)))();
}
PLANT(indirect_call_twin) { ((void (*)(void))opaque((uintptr_t)one))(); }

PLANT(conditional_load_leak) {
    uint32_t bit = key[5] & 1;
    __asm__ volatile("cmp %0, #0\n it ne\n ldrne %0, [sp]" : "+r"(bit) : : "cc");
}
PLANT(conditional_load_twin) { sink = ram[0] & opaque(-(key[5] & 1u)); }

/* Addresses. */

PLANT(flash_table_leak) { sink = table[in[1] ^ key[1]]; }
PLANT(flash_table_twin) {
    for (unsigned i = 0; i < 4; i++)
        sink |= table[i] & mask_if_equal((in[1] ^ key[1]) & 3, i);
}

/* Within one word of SRAM: free on this chip, but not on all, as CacheBleed showed. */
PLANT(low_address_bits_leak) { sink = ram[key[6] & 3]; }
PLANT(low_address_bits_twin) { sink = (ram[0] | ram[1] << 8) >> 8 * (key[6] & 1); }

PLANT(store_address_leak) { ram[key[7]] = 1; }
PLANT(store_address_twin) { ram[7] = key[7]; }

/* Branches and divisions that are not in the source. */

/* KyberSlash: gcc multiplies at most levels, and divides at -Os. clang always multiplies. */
PLANT(kyberslash_leak) { sink = word(key) / 3329; }
PLANT(kyberslash_twin) { sink = (word(key) & 0xFFF) * 80635 >> 28; }

PLANT(remainder_leak) { sink = (in[2] | 0x100u) % (key[2] | 1u); }
PLANT(remainder_twin) { sink = key[2] + 1000 % opaque(7); }

/* Clangover: clang sees that the mask is a choice, and makes it one. gcc leaves it alone. */
static inline void choose(const uint8_t *a, const uint8_t *b, uint32_t mask) {
    for (unsigned i = 0; i < 16; i++)
        buffer[16 + i] = (a[i] & mask) | (b[i] & ~mask);
    sink = opaque((uintptr_t)buffer);
}
PLANT(clangover_leak) { choose(in, buffer, -(uint32_t)(key[8] == 3)); }
PLANT(clangover_twin) { choose(in, buffer, mask_if_equal(key[8], 3)); }

PLANT(short_circuit_leak) { sink = key[9] > in[9] && ram[9]; }
PLANT(short_circuit_twin) { sink = opaque(in[9] - key[9]) >> 31 & ram[9]; }

/* The compiler's library, and the C library. */

PLANT(long_division_leak) { sink = ((uint64_t)word(key) << 20) / opaque(1000003); }
PLANT(long_division_twin) { sink = (uint64_t)word(key) * 4503586116u % 0x100000000u; }

PLANT(soft_float_leak) { sink = (uint32_t)((float)key[10] * 1.5f); }
PLANT(soft_float_twin) { sink = key[10] * 3 >> 1; }

PLANT(memcmp_leak) { sink = memcmp(in, key, opaque(16)); }
PLANT(memcmp_twin) { sink = memcmp("public", "public", opaque(6)) + key[0]; }

/* A secret length, as in Lucky Thirteen. */
PLANT(memcpy_length_leak) { memcpy(buffer, in, opaque(key[11] & 15)); }
PLANT(memcpy_length_twin) { memcpy(buffer, key, opaque(15)); }

PLANT(memset_length_leak) { memset(buffer, 0, opaque(key[12] & 15)); }
PLANT(memset_length_twin) { memset(buffer, key[12], opaque(15)); }

/* Secrets that take a detour on their way to an address. */

PLANT(through_flags_leak) {
    uint32_t value = key[13];
    __asm__ volatile("uadd8 %0, %0, %1\n sel %0, %1, %2" : "+&r"(value) : "r"(240), "r"(0) : "cc");
    sink = ram[value];
}
PLANT(through_flags_twin) {
    uint32_t value = key[13];
    __asm__ volatile("uadd8 %0, %0, %1\n sel %0, %1, %2" : "+&r"(value) : "r"(240), "r"(0) : "cc");
    sink = value;
}

PLANT(earlier_call_leak) {
    static volatile uint8_t previous;
    sink = ram[previous];
    previous = key[14];
}
PLANT(earlier_call_twin) {
    static volatile uint8_t previous;
    sink = previous;
    previous = key[14];
}

/* Paths that an ordinary call does not take. */

PLANT(in_place_leak) { sink = out == in ? table[key[0]] : 0; }
PLANT(in_place_twin) { sink = out == in ? key[0] : 0; }

PLANT(misaligned_input_leak) { sink = (uintptr_t)in & 3 ? table[key[0]] : 0; }
PLANT(misaligned_input_twin) { sink = (uintptr_t)in & 3 ? key[0] : 0; }

PLANT(misaligned_output_leak) { sink = ((uintptr_t)out & 3) == 2 ? table[key[0]] : 0; }
PLANT(misaligned_output_twin) { sink = ((uintptr_t)out & 3) == 2 ? key[0] : 0; }

PLANT(well_aligned_leak) { sink = ((uintptr_t)in | (uintptr_t)out) & 63 ? 0 : table[key[0]]; }
PLANT(well_aligned_twin) { sink = ((uintptr_t)in | (uintptr_t)out) & 63 ? 0 : key[0]; }

/* A Cortex-M4 ignores the hint, but the same code on a core with a cache does not. */
PLANT(preload_leak) { __asm__ volatile("pld [%0, %1]" : : "r"(in_flash), "r"(key[0])); }
PLANT(preload_twin) { __asm__ volatile("pld [%0, #32]" : : "r"(in_flash), "r"(key[0])); }

/* In a product, that word holds whatever an earlier call left there. */
PLANT(stale_stack_leak) {
    uint32_t stale;
    __asm__ volatile("ldrb %0, [sp, #-224]" : "=r"(stale));
    sink = ram[stale];
}
PLANT(stale_stack_twin) {
    uint32_t stale;
    __asm__ volatile("ldrb %0, [sp, #-224]" : "=r"(stale));
    sink = stale;
}

PLANT(counter_leak) {
    static unsigned calls;
    sink = ++calls % 64 ? 0 : ram[key[0]];
}
PLANT(counter_twin) {
    static unsigned calls;
    sink = ++calls % 64 ? 0 : key[0];
}

/* A cache of the last key, which is compared with the next. */
PLANT(schedule_cached_key_leak) {
    static volatile uint8_t last;
    if (last != key[0])
        last = key[0];
}
PLANT(schedule_cached_key_twin) {
    static volatile uint8_t last UNUSED;
    last = key[0];
}

PLANT(schedule_misaligned_leak) { sink = (uintptr_t)key & 1 ? table[key[0]] : 0; }
PLANT(schedule_misaligned_twin) { sink = (uintptr_t)key & 1 ? key[0] : 0; }

/* A check of padding, as in Vaudenay's oracle. */
PLANT(decrypt_padding_leak) {
    for (unsigned i = 0; i < (in[31] & 15u); i++)
        sink |= in[31 - i] ^ in[31];
}
PLANT(decrypt_padding_twin) {
    for (unsigned i = 0; i < 15; i++)
        sink |= (in[31 - i] ^ in[31]) & opaque(-(opaque(i - (in[31] & 15u)) >> 31));
}

/* A component works on the state, which is its first argument. */
PLANT(component_table_leak) { out[0] = table[out[0]]; }
PLANT(component_table_twin) { out[0] ^= table[0]; }
