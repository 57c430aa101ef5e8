// Keeps all three heroes just outside its zone, where hits earn the wild mana that breaks a tie. It never attacks.
// arena: stack = 2KiB
#include "defence.h"

static const Spot POSTS[] = {{5000, 4200}, {6800, 1600}, {2400, 6400}};

static void turn(const View *view, Command commands[3]) { defend(view, POSTS, 3, commands); }

ARENA_BOT(turn)
