// Guarding a base, and earning mana between threats.
#include "arena.h"

enum { SPELL_COST = 10, SPELL_RANGE = 2200, WIND_RADIUS = 1280, ZONE_RADIUS = 5000, MONSTER_SPEED = 400 };

typedef struct {
    int x, y;
} Spot;

#define DISTANCE(a, b) ((int)__builtin_sqrt(((a).x - (b).x) * ((a).x - (b).x) + ((a).y - (b).y) * ((a).y - (b).y)))

// The spot so far into the map from a base, whichever corner that is in.
static inline Spot from_base(Base base, int x, int y) {
    return (Spot){base.x ? base.x - x : x, base.y ? base.y - y : y};
}

static inline Command chase(const Monster *monster) {
    return Command_move(monster->x + monster->vx, monster->y + monster->vy);
}

// The lower, the sooner a hero with this post should go for it. Negative if it should not.
static inline int priority(const View *view, Hero hero, Spot post, const Monster *monster) {
    int to_base = DISTANCE(*monster, view->me);
    if (monster->threat_for == Threat_Me && to_base < ZONE_RADIUS + 1500) return to_base + DISTANCE(*monster, hero) / 2;
    bool is_fair_game = monster->threat_for != Threat_Opponent && DISTANCE(*monster, post) < 3000;
    return is_fair_game ? (monster->threat_for == Threat_Me ? 20000 : 30000) + DISTANCE(*monster, hero) : -1;
}

// Commands the first `count` heroes, each of which keeps to a post. Returns the mana that is left.
static inline int defend(const View *view, const Spot *posts, int count, Command *commands) {
    int mana = view->me.mana;
    const Monster *blown = NULL;
    for (int index = 0; index < count; index++) {
        Hero hero = view->heroes.at[index];
        Spot post = from_base(view->me, posts[index].x, posts[index].y);
        const Monster *target = NULL;
        int lowest = INT32_MAX;
        for (const Monster *monster = view->monsters.at; monster < view->monsters.at + view->monsters.len; monster++) {
            int rank = priority(view, hero, post, monster);
            if (rank >= 0 && rank < lowest) lowest = rank, target = monster;
        }
        commands[index] = target ? chase(target) : Command_move(post.x, post.y);
        if (!target || target == blown || !target->near_base || target->shield || mana < SPELL_COST) continue;
        bool gets_through = target->health > 2 * (DISTANCE(*target, view->me) / MONSTER_SPEED - 2);
        if (gets_through && DISTANCE(*target, hero) <= WIND_RADIUS && !hero.controlled) {
            commands[index] = Command_wind(hero.x + target->x - view->me.x, hero.y + target->y - view->me.y);
            mana -= SPELL_COST;
            blown = target;
        }
    }
    return mana;
}
