/* Only the writing of tables converts text, and the engine writes none. */
typedef void *iconv_t;
#define iconv_open(to, from) ((iconv_t)-1)
#define iconv(converter, in, length, out, room) ((void)(out), (size_t)-1)
#define iconv_close(converter) ((void)0)
