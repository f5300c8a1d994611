// As much of Arduino's interface as the sketch uses, on the boards of examples/cortex-m.

#include <string.h>

extern "C" {
#include "board.h"
#include "console.h"
}

static const struct {
    void begin(long) const {}
    explicit operator bool() const { return true; }
    int read() const { return static_cast<unsigned char>(board_read()); }
    void println(const char *text) const { print(text), print("\n"); }
} Serial;

static uint32_t millis() { return static_cast<uint32_t>(board_now_ms()); }
static uint32_t micros() { return board_ticks(); }

void setup();
void loop();

int main() {
    for (setup();;) loop();
}
