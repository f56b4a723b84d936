#include "app/settings.h"
#include "storage/store.h"

#include <stdio.h>

int main(void) {
  struct Store store = {0};
  printf("%d\n", addToStore(&store, Step));
  return 0;
}
