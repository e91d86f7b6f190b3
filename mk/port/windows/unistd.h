/* There is no temporary file, and a game says how many threads it wants. */
#include_next <unistd.h>

#define pread(file, bytes, count, offset) ((void)(bytes), -1)
#define pwrite(file, bytes, count, offset) (-1)
#define sysconf(name) 1
