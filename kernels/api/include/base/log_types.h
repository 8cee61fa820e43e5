// The levels and kinds of the toolkit's log.
#pragma once

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_NULL 4
#define DLOG_EVENT 16

#define DEBUG_LOG_MASK 0x00010000U
#define RUN_LOG_MASK 0x01000000U
#define MSG_LENGTH 1024

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN };

// The modules that operators log as.
enum { OP = 63, ASCENDCKERNEL = 69 };
