#include "log/log.h"
#include "store/store.h"

int main(void) {
  logLine("starting");
  storeNote("buy milk");
  return 0;
}
