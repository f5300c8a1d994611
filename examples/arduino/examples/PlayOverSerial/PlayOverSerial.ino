// Play White against a human level: type a move such as e2e4 in the serial monitor, or "back" or "new".
// Set the monitor to end its lines with a newline.

#include <inlay.h>

#ifdef __ARM_ARCH_6M__
const size_t MEMORY_BYTES = 8 << 10;   // A Cortex-M0 has the tiny profile, and needs 8 KiB of stack.
#else
const size_t MEMORY_BYTES = 64 << 10;  // The others have the small one, and need 14 KiB.
#endif
#ifdef ESP32
SET_LOOP_TASK_STACK_SIZE(20 << 10);
#endif

const uint32_t RATING = 1200, THINKING_MS = 5000;

alignas(INLAY_ALIGNMENT) uint8_t memory[MEMORY_BYTES];
uint64_t game_memory[146];  // 400 plies
InlayGame *const game = reinterpret_cast<InlayGame *>(game_memory);
InlayEngine *engine;
InlayError refusal;

bool succeeded(InlayStatus status) {
  if (status != INLAY_OK) Serial.println(refusal.message);
  return status == INLAY_OK;
}

void begin_game() {
  if (succeeded(inlay_game_init(game, sizeof game_memory, nullptr, &refusal))) Serial.println("Your move");
}

// Plays a move and shows it. It gives whether the game goes on, and otherwise begins another.
bool play(const char *text) {
  static InlayGameInfo info;
  static InlayGameMove move;
  info.size = sizeof info;
  move.size = sizeof move;
  if (!succeeded(inlay_game_play_san(game, text, &refusal))) return false;
  inlay_game_info(game, &info, nullptr);
  inlay_game_move(game, info.plies - 1, &move, nullptr);
  // The library reads -- and 0000 as a pass, which only analysis allows.
  if (strcmp(move.san, "--") == 0) {
    inlay_game_undo(game, 1, nullptr);
    Serial.println("a player can't pass");
    return false;
  }
  Serial.println(move.san);
  if (info.outcome == INLAY_OUTCOME_NONE) return true;
  Serial.println(info.result);
  begin_game();
  return false;
}

void reply() {
  static InlayResult result;
  static InlayLimits limits;
  static InlayHost host;
  result.size = sizeof result;
  limits.size = sizeof limits;
  limits.move_time_ms = THINKING_MS;
  host.size = sizeof host;
  host.now_ms = [](void *) -> uint64_t { return millis(); };
  // The moment of a key press makes each game differ.
  inlay_engine_set_entropy(engine, micros(), nullptr);
  if (succeeded(inlay_engine_set_game(engine, game, &refusal)) &&
      succeeded(inlay_search(engine, &limits, &host, &result, &refusal))) {
    play(result.best_move);
  }
}

void setup() {
  Serial.begin(9600);
  while (!Serial) {}
  if (succeeded(inlay_engine_init(memory, sizeof memory, nullptr, &engine, &refusal)) &&
      succeeded(inlay_engine_set_level(engine, RATING, &refusal)) &&
      succeeded(inlay_engine_use_small_book(engine, &refusal))) {
    begin_game();
  }
}

void loop() {
  static char line[24];
  static size_t length;
  int letter = Serial.read();
  if (letter > ' ' && length + 1 < sizeof line) line[length++] = static_cast<char>(letter);
  if ((letter != '\n' && letter != '\r') || length == 0) return;
  line[length] = '\0';
  length = 0;
  if (strcmp(line, "back") == 0) {
    if (succeeded(inlay_game_undo(game, 2, &refusal))) Serial.println("Your move");
  } else if (strcmp(line, "new") == 0) {
    begin_game();
  } else if (play(line)) {
    reply();
  }
}
