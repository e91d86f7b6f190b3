/* Datasets against a plain array, at sizes that spill to the temporary file. */
#include "base/random.h"
#include "support/check.h"
#include "table/container.h"

#include <stdlib.h>

static sk_error err;

static sk_dataset *new_dataset(void) {
    sk_dataset *dataset = sk_dataset_new(&err);
    CHECK_OK(dataset, err);
    return dataset;
}

static char *print(sk_dataset *dataset) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    CHECK(file);
    CHECK_OK(sk_dataset_print(dataset, file, &err), err);
    fclose(file);
    return text;
}

static void shuffled_results_come_back_sorted_and_merged(void) {
    enum { EPISODES = 15013, STRIDE = 7919, COPIES = 2 };
    /* Long labels fill the buffer often enough to need two rounds of merging. */
    char label[1500] = "";
    memset(label, 'x', sizeof label - 1);
    sk_dataset *dataset = new_dataset();
    const char *columns = "run label episode alert_pct";
    sk_writer *writers[] = {sk_dataset_write(dataset, "episodes", "b", columns, &err),
                            sk_dataset_write(dataset, "episodes", "a", columns, &err)};
    CHECK_OK(writers[0] && writers[1], err);
    for (int64_t i = 0; i < COPIES * EPISODES; i++) {
        int64_t episode = i * STRIDE % EPISODES;
        sk_writer *writer = writers[episode < 100];
        sk_put_text(writer, "r");
        sk_put_text(writer, label + episode % 7);
        CHECK_OK(SK_PUT_ROW(writer, &err, episode, episode / 3.0), err);
    }
    sk_reader *rows = sk_dataset_read(dataset, "episodes", NULL, "episode alert_pct label", &err);
    CHECK_OK(rows, err);
    CHECK_EQUAL(sk_reader_rows(rows), EPISODES);
    for (int episode = 0; episode < EPISODES; episode++) {
        CHECK(sk_reader_next(rows));
        CHECK_TEXT(sk_reader_map(rows), episode < 100 ? "a" : "b");
        CHECK_EQUAL(sk_reader_integer(rows, 0), episode);
        CHECK_EQUAL(sk_reader_number(rows, 1), episode / 3.0);
        CHECK_TEXT(sk_reader_text(rows, 2), label + episode % 7);
    }
    CHECK(!sk_reader_next(rows));
    sk_dataset_free(dataset);
}

static void an_open_reader_outlives_the_replacement_of_its_table(void) {
    sk_dataset *dataset = new_dataset();
    sk_writer *writer = sk_dataset_write(dataset, "spots", "m", "x y", &err);
    CHECK_OK(writer && SK_PUT_ROW(writer, &err, 1, 2), err);
    sk_reader *old = sk_dataset_read(dataset, "spots", "m", "x", &err);
    writer = sk_dataset_write(dataset, "spots", "m", "x y", &err);
    CHECK_OK(old && writer && SK_PUT_ROW(writer, &err, 3, 4), err);
    CHECK(sk_reader_next(old) && sk_reader_number(old, 0) == 1 && !sk_reader_next(old));
    CHECK(!SK_PUT_ROW(writer, &err, 1, INFINITY) && strstr(err.message, "y is inf"));
    CHECK(!SK_PUT_ROW(writer, &err, 1) && strstr(err.message, "1 cells for 2 columns"));
    char *text = print(dataset);
    CHECK_TEXT(text, "#skulk 1\n#table spots\nmap,spot,kind,x,y\nm,0,,3,4\n#end\n");
    free(text);
    sk_dataset_free(dataset);
}

static void random_text(sk_random *random, char *text, size_t size) {
    static const char alphabet[] = "a1,;\t\"'#=-@+. \n\r|";
    size_t length = 1 + sk_random_below(random, size - 1);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[sk_random_below(random, sizeof alphabet - 1)];
    text[length] = '\0';
}

static sk_dataset *through_text(sk_dataset *dataset, bool plain) {
    FILE *file = tmpfile();
    CHECK(file);
    CHECK_OK(plain ? sk_dataset_print_table(dataset, "spots", file, &err)
                   : sk_dataset_print(dataset, file, &err),
             err);
    CHECK(fseek(file, 0, SEEK_SET) == 0);
    sk_dataset *copy = new_dataset();
    sk_csv_source csv = {.table = "spots", .file = file, .name = "file"};
    CHECK_OK(plain ? sk_dataset_load_csv(copy, &csv, &err)
                   : sk_dataset_load_stream(copy, file, "file", &err),
             err);
    fclose(file);
    return copy;
}

static void any_text_survives_a_stream_and_plain_csv(void) {
    sk_random random = sk_random_make(1, 0, "text");
    sk_dataset *dataset = new_dataset();
    for (int map = 0; map < 500; map++) {
        char text[8];
        random_text(&random, text, sizeof text);
        sk_writer *writer = sk_dataset_write(dataset, "spots", text, "kind x y", &err);
        CHECK_OK(writer, err);
        for (int row = 0; row < 40; row++) {
            random_text(&random, text, sizeof text);
            sk_put_text(writer, text);
            CHECK_OK(SK_PUT_ROW(writer, &err, row / 7.0, -1e-9 * map), err);
        }
    }
    char *expected = print(dataset);
    for (int plain = 0; plain < 2; plain++) {
        sk_dataset *copy = through_text(dataset, plain);
        char *actual = print(copy);
        CHECK(strcmp(actual, expected) == 0);
        free(actual);
        sk_dataset_free(copy);
    }
    free(expected);
    sk_dataset_free(dataset);
}

static void a_schema_is_parsed_or_refused(void) {
    sk_schemas schemas = {0};
    CHECK_OK(
        sk_schemas_parse(&schemas,
                         "-- @made-by tool\n-- @counts id\nCREATE TABLE t (map TEXT NOT NULL,\n"
                         "id INTEGER NOT NULL, -- it's, (a comment\n"
                         "\"row\" REAL DEFAULT -1.5, k TEXT CHECK (k IN ('a', 'b c')),\n"
                         "PRIMARY KEY (map, id));\n",
                         &err),
        err);
    const sk_schema *schema = &schemas.tables.items[0];
    CHECK_TEXT(schema->made_by, "tool");
    CHECK(schema->column_count == 3 && schema->counter == 0 && schema->columns[0].required);
    CHECK_EQUAL(schema->columns[sk_schema_column(schema, "row")].fallback.number, -1.5);
    CHECK_TEXT(schema->columns[2].choices, "a,b c");
    CHECK(
        !sk_schemas_parse(&schemas, "CREATE TABLE u (map TEXT, a REAL NOT NULL, -- @later", &err));
    CHECK_TEXT(err.message, "the schema of u: a is @later and NOT NULL, so it needs a DEFAULT");
    CHECK(!sk_schemas_parse(&schemas, "CREATE TABLE u (map TEXT, a FLOAT,", &err));
    CHECK_TEXT(err.message, "the schema of u: a has no known type");
    CHECK(!sk_schemas_parse(&schemas, "CREATE TABLE t (map TEXT, PRIMARY KEY (map));", &err));
    CHECK_TEXT(err.message, "there are two schemas of t");
    sk_schemas_free(&schemas);
}

int main(void) {
    RUN(shuffled_results_come_back_sorted_and_merged);
    RUN(an_open_reader_outlives_the_replacement_of_its_table);
    RUN(any_text_survives_a_stream_and_plain_csv);
    RUN(a_schema_is_parsed_or_refused);
    return check_finish();
}
