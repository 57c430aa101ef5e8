#include <bits/stdc++.h>

int main() {
    std::string view;
    std::getline(std::cin, view);
    try {
        throw std::runtime_error(view);
    } catch (const std::exception &) {
        std::cout << "up" << std::endl;
    }
}
