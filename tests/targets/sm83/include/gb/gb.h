/* Stands in for GBDK's header: only what the manual's lines use. */
void vsync(void);
__sfr __at(0x68) BCPS_REG;
__sfr __at(0x69) BCPD_REG;
