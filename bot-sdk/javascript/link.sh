#!/bin/sh
# Links QuickJS with the arena's part. The stack has room beyond the limit that bot.c sets.
# shellcheck source=../interpreter/steps.sh
. sdk/interpreter/steps.sh

link_module -isystem source sdk/javascript/bot.c ./*.o -Wl,-z,stack-size=4194304
