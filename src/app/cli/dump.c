#include "app/cli/dump.h"

static const char *view_of(const LoggedDraw *draw)
{
    return draw->shadow ? "shadow" : "camera";
}

void dump_as_text(const LoggedDraw *draws)
{
    for (uint32_t i = 0; i < count_of(draws); i++) {
        printf("\nbuffer %u, %s: draw count %u\n", i + 1, view_of(&draws[i]), draws[i].count);
        if (draws[i].count > 0)
            puts("   index_count  instance_count     first_index     base_vertex   base_instance");
        for (uint32_t row = 0; row < count_of(draws[i].commands); row++) {
            const DrawElementsCommand *command = &draws[i].commands[row];
            printf("%14u %15u %15u %15d %15u\n", command->index_count, command->instance_count,
                   command->first_index, command->base_vertex, command->base_instance);
        }
    }
}

static json_t *json_of_command(const DrawElementsCommand *command)
{
    return json_pack("{sI sI sI sI sI}",                                    //
                     "index_count", (json_int_t)command->index_count,       //
                     "instance_count", (json_int_t)command->instance_count, //
                     "first_index", (json_int_t)command->first_index,       //
                     "base_vertex", (json_int_t)command->base_vertex,       //
                     "base_instance", (json_int_t)command->base_instance);
}

json_t *dump_as_json(const LoggedDraw *draws)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count_of(draws); i++) {
        json_t *commands = json_array();
        for (uint32_t row = 0; row < count_of(draws[i].commands); row++)
            json_array_append_new(commands, json_of_command(&draws[i].commands[row]));
        json_array_append_new(list, json_pack("{ss sI so}", "view", view_of(&draws[i]), "count",
                                              (json_int_t)draws[i].count, "commands", commands));
    }
    return list;
}
