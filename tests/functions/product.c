/* Stands for somebody's firmware. The tests find a line by the word in its comment. */
#include <stddef.h>
#include <stdint.h>

#define KEPT __attribute__((noinline, noipa))
#define REGISTER(address) (*(volatile uint32_t *)(address))

void *memcpy(void *to, const void *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

KEPT int tag_compare(const uint8_t *tag, const uint8_t *given, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (tag[i] != given[i]) /* early-exit */
            return 1;
    return 0;
}

KEPT int steady_compare(const uint8_t *tag, const uint8_t *given, size_t length) {
    uint32_t difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= tag[i] ^ given[i];
    return -difference >> 31;
}

volatile uint32_t rejections;

KEPT int verify(const uint8_t *tag, const uint8_t *given) {
    if (steady_compare(tag, given, 16)) {
        rejections = 1;
        return -1;
    }
    return 0;
}

KEPT uint32_t multiply(uint32_t secret, uint32_t factor) {
    volatile uint32_t product = 0;
    for (int bit = 0; bit < 8; bit++)
        if (secret >> bit & 1) /* secret-bit */
            product ^= factor << bit;
    return product;
}

KEPT uint32_t six(uint32_t a, uint32_t b, uint32_t c, uint32_t d, const uint32_t *e, uint32_t f) {
    return a + 2 * b + 3 * c + 4 * d + 5 * *e + 6 * f;
}

struct context {
    uint8_t key[16];
    uint32_t generator;
};

static const uint8_t table[256] = {3, 1, 4, 1, 5, 9, 2, 6, [200] = 7};
uint8_t whitening[4] = {0x11, 0x22, 0x33, 0x44};
uint8_t master_key[16];
const uint8_t fixed_key[16] = {1};

KEPT uint32_t init(struct context *context, const uint8_t *key) {
    memcpy(context->key, key, 16);
    return 16;
}

/* Passes the key on through branches alone. */
KEPT void decode(struct context *context, const uint8_t *key) {
    for (int i = 0; i < 16; i++) {
        ((volatile uint8_t *)context->key)[i] = 0;
        if (key[i] & 1)
            __asm__ volatile("strb %1, [%0]" ::"r"(context->key + i), "r"(200) : "memory");
    }
}

KEPT void lookup(const struct context *context, const uint8_t *in, uint8_t *out, size_t length) {
    for (size_t i = 0; i < length; i++)
        out[i] = table[context->key[i] ^ in[i]]; /* table */
}

KEPT void whiten(const uint8_t *in, uint8_t *out) {
    for (int i = 0; i < 16; i++)
        out[i] = in[i] ^ master_key[i] ^ whitening[i % 4];
}

KEPT void rare_overrun(const uint8_t *key, volatile uint8_t *out) {
    out[key[0] == 0x5A ? 4 : 0] = 0;
}

KEPT uint32_t read_sensor(void) {
    rejections = 0;
    return REGISTER(0x4001204C); /* sensor */
}
KEPT void engine(const uint8_t *key) { REGISTER(0x50060020) = key[0]; }
KEPT void fill(void *unused, uint8_t *to, size_t length) {
    while (length--)
        *to++ = REGISTER(0x40025008) + (uintptr_t)unused;
}

KEPT uint32_t with_sensor(const uint32_t *key) { return *key ^ read_sensor(); }

KEPT uint32_t with_engine(const uint8_t *key) {
    engine(key); /* handed */
    return key[1];
}

KEPT void with_fill(const uint8_t *key, uint8_t *out) {
    fill(NULL, out, 7);
    out[7] = key[0];
}

KEPT uint32_t with_float(const uint32_t *key) {
    __asm__ volatile(".inst.w 0xEE300A00"); /* float */
    return *key;
}

KEPT uint32_t with_trigger(const uint32_t *key) {
    REGISTER(0x40020018) = 1u << 28;
    return *key;
}

KEPT uint32_t with_mode(const uint8_t *key, int mode) {
    if (mode)
        return table[key[0]]; /* other-mode */
    rejections = 0;
    return key[0];
}

static uint32_t seed = 1;

KEPT int rand(void) { return (seed = seed * 1103515245 + 12345) >> 1; }
KEPT void srand(unsigned value) { seed = value; }
KEPT uint32_t with_rand(const uint32_t *key) { return *key ^ rand(); }
KEPT uint32_t with_chip_rng(const uint32_t *key) { return *key ^ REGISTER(0x50060808); }

KEPT uint32_t with_srand(const uint32_t *key) {
    srand(7);
    return *key ^ rand();
}

KEPT void start(struct context *context) { context->generator = 1; }

KEPT uint32_t next(struct context *context, const uint32_t *key) {
    return *key ^ (context->generator = context->generator * 69069 + 1);
}

KEPT uint32_t previous(const uint32_t *key) {
    static uint32_t last;
    uint32_t found = last;
    last = *key;
    return found;
}

KEPT uint32_t late(const uint8_t *key) {
    static uint32_t calls;
    if (++calls % 256 == 100)
        return table[key[0]]; /* late */
    return key[0];
}

KEPT uint32_t lazy(void) {
    static uint32_t is_ready, expanded;
    if (!is_ready)
        expanded = master_key[0], is_ready = 1;
    return expanded;
}

__attribute__((section(".ramfunc"))) KEPT uint32_t in_ram(const uint8_t *key) {
    return table[key[0]];
}

KEPT uint32_t forgets_to_clear(const uint8_t *key) {
    volatile uint8_t scratch[2];
    scratch[0] = key[0];
    __asm__("" : : "r"(scratch) : "memory");
    return table[scratch[1]];
}
