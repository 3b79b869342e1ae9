/* Plays a game's turn: turn REPEATS, in the folder of the job native-game. It prints the seconds of
 * the fastest run, and the sum of the routes' times. */

#define _POSIX_C_SOURCE 199309L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <inroad.h>

enum { KINDS = 5, MOST_DEEDS = 1024, MOST_CELLS = 4096 };

static const char *const TERRAINS[] = {"plain", "wood", "hill", "water", "rock"};

/* What one monster does. It edits no site if the terrain is -1. */
typedef struct {
    int kind, terrain;
    inroad_cell start, goal, step, site;
} deed;

static deed deeds[MOST_DEEDS];
static inroad_cell starts[MOST_DEEDS], path[MOST_CELLS];
static size_t count;

static void check(inroad_code code) {
    if (code != INROAD_OK) {
        fprintf(stderr, "%s\n", inroad_last_error());
        exit(EXIT_FAILURE);
    }
}

static double processor_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void read_deeds(void) {
    FILE *file = fopen("deeds.txt", "r");
    for (deed *d = deeds; file && count < MOST_DEEDS; d++) {
        if (fscanf(file, "%d %d %d %d %d %d %d %d %d %d", &d->kind, &d->start.x, &d->start.y, &d->goal.x,
                   &d->goal.y, &d->step.x, &d->step.y, &d->site.x, &d->site.y, &d->terrain) != 10) {
            fclose(file);
            return;
        }
        starts[count++] = d->start;
    }
    fputs("cannot read deeds.txt\n", stderr);
    exit(EXIT_FAILURE);
}

/* Returns the seconds of one turn on a new world. */
static double play(inroad_planner *planner, double *total) {
    inroad_world *world;
    inroad_query *queries[KINDS];
    check(inroad_world_read("map.txt", "{\"rules\": \"rules.toml\"}", &world));
    check(inroad_set_place(world, "monsters", starts, count));
    for (int kind = 0; kind < KINDS; kind++) {
        char options[64];
        snprintf(options, sizeof options, "{\"unit\": \"kind_%d\", \"avoid\": \"monsters\"}", kind);
        check(inroad_route_query(world, options, &queries[kind]));
    }

    *total = 0;
    double began = processor_time();
    for (const deed *d = deeds; d < deeds + count; d++) {
        inroad_route_summary route;
        check(inroad_route(planner, queries[d->kind], &d->start, &d->goal, path, MOST_CELLS, &route));
        *total += route.cell_count > 0 ? route.time : 0;
        check(inroad_move_in_place(world, "monsters", d->start, d->step));
        if (d->terrain >= 0) {
            check(inroad_set_terrain(world, d->site, TERRAINS[d->terrain]));
        }
    }
    double seconds = processor_time() - began;

    for (int kind = 0; kind < KINDS; kind++) {
        inroad_query_free(queries[kind]);
    }
    inroad_world_free(world);
    return seconds;
}

int main(int argument_count, char **arguments) {
    inroad_planner *planner;
    double best = INFINITY, total = 0;
    read_deeds();
    check(inroad_planner_new(&planner));
    for (int repeats = argument_count > 1 ? atoi(arguments[1]) : 1; repeats > 0; repeats--) {
        best = fmin(best, play(planner, &total));
    }
    inroad_planner_free(planner);
    printf("%.9f %.0f\n", best, total);
    return EXIT_SUCCESS;
}
