// usage: plug_in_host MODEL OUT.png
#include "plug_in.hpp"

int main(int count, char** words) {
    return count == 3 && check_and_draw(words[1], words[2]) ? 0 : 1;
}
